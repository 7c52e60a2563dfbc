int main() {
    int side = number(3, 499, '\n');
    require(side % 2 == 1, "an odd side");
    for (int cell = 0; cell < side * side; cell++) {
        int most = cell == side * side / 2 ? 0 : 1000;
        number(0, most, cell % side == side - 1 ? '\n' : ' ');
    }
    return accept();
}
