int main() {
    int side = number(1, 800, ' ');
    number(1, 1000, '\n');
    // A frame of trees spares the search its tests of the edges.
    int width = side + 2;
    std::string map(width, 'T');
    for (int index = 0; index < side; index++) map += 'T' + row(side, "TGHMD") + 'T';
    map += std::string(width, 'T');
    for (char letter : {'M', 'D'}) {
        bool once = map.find(letter) != std::string::npos && map.find(letter) == map.rfind(letter);
        require(once, "exactly one M and one D");
    }

    bool home = false, hive = false;
    std::vector<int> queue{int(map.find('M'))};
    for (size_t next = 0; next < queue.size(); next++) {
        for (int step : {-width, -1, 1, width}) {
            int to = queue[next] + step;
            home |= map[to] == 'D';
            hive |= map[to] == 'H';
            if (map[to] == 'G') {
                map[to] = 'T';
                queue.push_back(to);
            }
        }
    }
    require(home && hive, "grass that joins M to D and to a hive");
    return accept();
}
