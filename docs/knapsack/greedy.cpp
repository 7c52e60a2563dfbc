// Takes the items with the most value for their weight first. That is not always best.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int count, room, total = 0;
    std::cin >> count >> room;
    std::vector<std::pair<int, int>> items(count);
    for (auto &[weight, value] : items) std::cin >> weight >> value;
    std::stable_sort(items.begin(), items.end(), [](auto a, auto b) { return a.second * b.first > b.second * a.first; });
    for (auto [weight, value] : items) {
        if (weight <= room) room -= weight, total += value;
    }
    std::cout << total << '\n';
}
