// The best value for each weight, one item at a time.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int count, room;
    std::cin >> count >> room;
    std::vector<int> best(room + 1);
    for (int weight, value; count-- && std::cin >> weight >> value;) {
        for (int left = room; left >= weight; left--) best[left] = std::max(best[left], best[left - weight] + value);
    }
    std::cout << best[room] << '\n';
}
