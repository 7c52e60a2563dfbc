// One BFS for the bees, then one search back from the home for the latest time on each cell.
#include <algorithm>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    int side;
    long long speed;
    std::cin >> side >> speed;
    const int width = side + 2, steps[] = {-width, -1, 1, width};
    std::string map(width, 'T'), line;
    while (side-- && std::cin >> line) map += 'T' + line + 'T';
    map += std::string(width, 'T');
    const int area = map.size(), bear = map.find('M'), home = map.find('D');
    map[bear] = 'G';

    std::vector<int> taken(area, area), order;
    for (int at = 0; at < area; at++) {
        if (map[at] == 'H') {
            taken[at] = 0;
            order.push_back(at);
        }
    }
    for (size_t next = 0; next < order.size(); next++) {
        for (int step : steps) {
            int to = order[next] + step;
            if (map[to] == 'G' && taken[to] == area) {
                taken[to] = taken[order[next]] + 1;
                order.push_back(to);
            }
        }
    }

    // Time is counted in steps. The latest cell comes off the heap first.
    std::priority_queue<std::pair<long long, int>> heap;
    heap.push({area * speed, home});
    while (!heap.empty() && heap.top().first >= 0) {
        auto [latest, at] = heap.top();
        heap.pop();
        if (at == bear) {
            std::cout << latest / speed << '\n';
            return 0;
        }
        for (int step : steps) {
            if (map[at + step] == 'G') {
                map[at + step] = 'T';
                heap.push({std::min(latest, taken[at + step] * speed) - 1, at + step});
            }
        }
    }
    std::cout << "-1\n";
}
