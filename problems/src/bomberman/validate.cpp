int main() {
    int rows = number(1, 200, ' ');
    int columns = number(1, 200, ' ');
    number(1, 1000000000, '\n');
    while (rows--) row(columns, ".O");
    return accept();
}
