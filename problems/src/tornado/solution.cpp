// Follows the spiral, and scatters each pile by a pattern that turns with the tornado.
#include <algorithm>
#include <iostream>
#include <vector>

struct Share {
    int ahead, aside, percent;
};

const Share SHARES[] = {{2, 0, 5}, {1, 1, 10}, {1, -1, 10}, {0, 1, 7},  {0, -1, 7},
                        {0, 2, 2}, {0, -2, 2}, {-1, 1, 1},  {-1, -1, 1}};

int main() {
    std::ios::sync_with_stdio(false);
    int side;
    std::cin >> side;
    std::vector<int> sand(side * side);
    for (int &amount : sand) std::cin >> amount;

    long long lost = 0;
    int row = side / 2, column = side / 2, down = 0, right = -1;
    auto drop = [&](int ahead, int aside, int amount) {
        int y = row + ahead * down - aside * right, x = column + ahead * right + aside * down;
        if (std::min(y, x) < 0 || std::max(y, x) >= side) lost += amount;
        else sand[y * side + x] += amount;
    };
    for (int leg = 0; leg < 2 * side - 1; leg++) {
        for (int moves = std::min(leg / 2 + 1, side - 1); moves > 0; moves--) {
            row += down;
            column += right;
            int pile = sand[row * side + column], left = pile;
            for (auto [ahead, aside, percent] : SHARES) {
                drop(ahead, aside, pile * percent / 100);
                left -= pile * percent / 100;
            }
            drop(1, 0, left);
        }
        std::swap(down, right);
        down = -down;
    }
    std::cout << lost << '\n';
}
