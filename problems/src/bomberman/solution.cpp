// From second 2 on, the boards repeat every four seconds: full, one blast, full, two blasts.
#include <iostream>
#include <string>
#include <vector>

using Board = std::vector<std::string>;

// The cells that neither hold a bomb nor lie next to one.
static Board spared(const Board &board) {
    int rows = board.size(), columns = board[0].size();
    auto bomb = [&](int row, int column) {
        return row >= 0 && row < rows && column >= 0 && column < columns && board[row][column] == 'O';
    };
    Board next = board;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            bool hit = bomb(row, column) || bomb(row - 1, column) || bomb(row + 1, column) ||
                       bomb(row, column - 1) || bomb(row, column + 1);
            next[row][column] = hit ? '.' : 'O';
        }
    }
    return next;
}

int main() {
    int rows, columns, seconds;
    std::cin >> rows >> columns >> seconds;
    Board board(rows);
    for (std::string &row : board) std::cin >> row;
    if (seconds % 2 == 0) board.assign(rows, std::string(columns, 'O'));
    if (seconds % 2 == 1 && seconds > 1) board = spared(board);
    if (seconds % 4 == 1 && seconds > 1) board = spared(board);
    for (const std::string &row : board) std::cout << row << '\n';
}
