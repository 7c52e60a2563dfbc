#include <cstdlib>
#include <iostream>
#include <random>

int main(int, char **arguments) {
    std::mt19937 source(std::atoi(arguments[1]));
    auto up_to = [&](int most) { return source() % most + 1; };
    int count = up_to(12);
    std::cout << count << ' ' << up_to(300) << '\n';
    while (count--) std::cout << up_to(100) << ' ' << up_to(1000) << '\n';
}
