// Running a validator backwards: each read makes up a value by its place's rule, and prints it.

namespace gridjudge {

// A value that must be new is drawn only so many times.
constexpr int MOST_TRIES = 100000;

// In the order of `Fill` in `plan.rs`.
enum Fill { RANDOM, LEAST, GREATEST, ENDS, RISING, FALLING, DISTINCT, DISTINCT_IN_LINE, TREE, PATH, STAR, WORDS };

// The value must stand in this relation, such as `<=`, to the last one of another place.
struct Tie {
    int other;
    std::string relation;
};

struct Rule {
    Fill fill = RANDOM;
    // For a text, this fills the letters, and `fill` the length.
    Fill letter_fill = RANDOM;
    bool is_size = false;
    Number floor = LLONG_MIN, cap = LLONG_MAX;
    // 0 or 1 for a value that must be even or odd.
    int parity = -1;
    // The place of the value before it on its line, if the two are a pair.
    int partner = -1;
    // A list that ends with a sentinel gets that value after so many others.
    Number rounds = -1, sentinel = 0;
    std::vector<Tie> ties;
    std::string letters;
    std::vector<std::string> words;

    // What it has made in the current list.
    std::unordered_map<Number, Number> swapped;
    Number taken = 0;
    std::unordered_set<unsigned long long> pairs;
    Number edge_end = 0;
    // How far it stays from its bounds, so that a later place that is tied to it has room.
    int room_below = 0, room_above = 0;
};

const bool is_producing = mode == "produce" || mode == "dry-run" || mode == "survey";
// A survey only counts what is read, so no condition stops it.
const bool is_lenient = mode == "survey";
const bool prints = mode == "produce";
Rule rules[MOST_PLACES];
Number most_bytes = 0, bytes = 0;
random_t source;

bool read_rules() {
    most_bytes = next_word<Number>();
    source.setSeed((next_word<Number>() + 1) * 0x9e3779b97f4aLL);
    for (int number; plan >> number;) {
        Rule& rule = rules[number];
        rule.fill = Fill(next_word<int>());
        rule.letter_fill = Fill(next_word<int>());
        plan >> rule.is_size >> rule.floor >> rule.cap >> rule.parity >> rule.partner;
        plan >> rule.rounds >> rule.sentinel;
        for (int left = next_word<int>(); left > 0; left--) {
            Tie tie;
            plan >> tie.other >> tie.relation;
            rule.ties.push_back(tie);
            if (tie.other == number) continue;
            rules[tie.other].room_above |= tie.relation == ">";
            rules[tie.other].room_below |= tie.relation == "<";
        }
        rule.letters = next_text();
        for (int left = next_word<int>(); left > 0; left--) rule.words.push_back(next_text());
    }
    return true;
}

const bool has_rules = is_producing && read_rules();

void emit(const std::string& text) {
    bytes += Number(text.size());
    is_too_long = bytes > most_bytes;
    if (is_too_long) give_up();
    if (prints) fwrite(text.data(), 1, text.size(), stdout);
}

Number uniform(Number low, Number high) {
    Wide span = Wide(high) - low + 1;
    Wide drawn = span <= INT_MAX ? source.next(int(span)) : (Wide(source.next(1LL << 60)) << 30 | source.next(1 << 30)) % span;
    return Number(low + drawn);
}

// No list is longer than the greatest size that was read last.
Number longest_list() {
    Number longest = 1;
    for (const Place* place : seen) {
        if (rules[place->number].is_size) longest = std::max(longest, place->last);
    }
    return longest;
}

// One step of a shuffle that touches only what it takes.
Number distinct(Rule& rule, Number low, Number high) {
    Number index = rule.taken++;
    if (Wide(low) + index > high) return uniform(low, high);
    auto at = [&](Number position) { return rule.swapped.count(position) ? rule.swapped[position] : position; };
    Number position = uniform(low + index, high);
    Number value = at(position);
    Number moved = at(low + index);
    rule.swapped[position] = moved;
    return std::max(low, std::min(value, high));
}

bool is_new_pair(Rule& rule, Number one, Number other) {
    return rule.pairs.insert((unsigned long long)one * 0x9e3779b97f4a7c15 + other).second;
}

// The first edges join every vertex, and the rest are different random ones. The lower end is first.
Number edge(Rule& rule, Number index, Number low, Number high) {
    Number from = low, to = high;
    if (Wide(low) + index < high) {
        to = low + index + 1;
        from = rule.fill == PATH ? to - 1 : rule.fill == STAR ? low : uniform(low, to - 1);
        is_new_pair(rule, from, to);
    } else {
        bool is_complete = Wide(rule.pairs.size()) * 2 >= (Wide(high) - low) * (Wide(high) - low + 1);
        for (int tries = 0; low < high && tries < MOST_TRIES; tries++) {
            from = uniform(low, high);
            to = uniform(low, high);
            if (from > to) std::swap(from, to);
            if (from != to && (is_complete || is_new_pair(rule, from, to))) break;
        }
    }
    if (rule.room_below) std::swap(from, to);
    rule.edge_end = to;
    return from;
}

// Brings the bounds of a read within what the rule and its ties allow, as far as they can go.
void narrow(const Place& place, const Rule& rule, Number& low, Number& high) {
    auto at_most = [&](Wide most) { high = Number(std::max<Wide>(low, std::min<Wide>(high, most))); };
    auto at_least = [&](Wide least) { low = Number(std::min<Wide>(high, std::max<Wide>(low, least))); };
    for (const Tie& tie : rule.ties) {
        const Place& other = places[tie.other];
        if (other.count == 0 || (&other == &place && place.index_in_list == 0)) continue;
        if (tie.relation == "<") at_most(Wide(other.last) - 1);
        if (tie.relation == ">") at_least(Wide(other.last) + 1);
        if (tie.relation == "<=" || tie.relation == "==") at_most(other.last);
        if (tie.relation == ">=" || tie.relation == "==") at_least(other.last);
    }
    at_least(rule.floor);
    at_most(rule.cap);
    if (rule.fill < TREE) {
        at_most(Wide(high) - rule.room_above);
        at_least(Wide(low) + (rule.is_size ? 0 : rule.room_below));
    }
}

bool breaks_tie(const Rule& rule, Number value) {
    for (const Tie& tie : rule.ties) {
        if (tie.relation == "!=" && places[tie.other].count > 0 && places[tie.other].last == value) return true;
    }
    return false;
}

Number filled(const Place& place, Rule& rule, Number low, Number high) {
    Number index = place.index_in_list;
    switch (rule.fill) {
    case LEAST:
        return low;
    case GREATEST:
        return high;
    case ENDS:
        return source.next(2) ? low : high;
    case RISING:
    case FALLING: {
        Wide span = Wide(high) - low + 1;
        Wide count = longest_list();
        Wide offset = std::min(span - 1, span * index / count + uniform(0, Number(std::max<Wide>(0, span / count - 1) / 2)));
        return Number(rule.fill == RISING ? low + offset : high - offset);
    }
    case DISTINCT:
    case DISTINCT_IN_LINE: {
        Number value = distinct(rule, low, high);
        return breaks_tie(rule, value) ? distinct(rule, low, high) : value;
    }
    case TREE:
    case PATH:
    case STAR:
        return edge(rule, index, low, high);
    default:
        break;
    }
    // Points and edges must often be different, and random ones seldom lose by it.
    Number value = uniform(low, high);
    for (int tries = 0; rule.partner >= 0 && tries < 8; tries++) {
        if (!breaks_tie(rule, value) && is_new_pair(rule, places[rule.partner].last, value)) break;
        value = uniform(low, high);
    }
    return value;
}

Number choose(const Place& place, Number low, Number high) {
    Rule& rule = rules[place.number];
    if (low > high) give_up();
    if (rule.rounds >= 0 && place.count >= rule.rounds) return rule.sentinel;
    bool is_new_list = place.index_in_list == 0 || (rule.fill == DISTINCT_IN_LINE && place.last_line != line);
    if (is_new_list && !(rule.swapped.empty() && rule.pairs.empty())) {
        rule.taken = 0;
        rule.swapped = decltype(rule.swapped)();
        rule.pairs = decltype(rule.pairs)();
    }
    if (rule.partner >= 0 && rules[rule.partner].fill >= TREE && rules[rule.partner].fill <= STAR) {
        return std::max(low, std::min(rules[rule.partner].edge_end, high));
    }

    Number value;
    if (rule.fill == RISING || rule.fill == FALLING) {
        // It is spread over the whole range, and not over what its own last value has left of that.
        value = filled(place, rule, std::min(high, std::max(low, rule.floor)), std::max(low, std::min(high, rule.cap)));
        narrow(place, rule, low, high);
        value = std::max(low, std::min(value, high));
    } else {
        narrow(place, rule, low, high);
        value = filled(place, rule, low, high);
    }
    bool has_wrong_parity = rule.parity >= 0 && (value & 1) != rule.parity;
    if (has_wrong_parity || breaks_tie(rule, value)) value += value > low ? -1 : value < high ? 1 : 0;
    return value;
}

std::string letters_from(const Rule& rule, const std::string& letters, Number count) {
    if (letters.empty() && count > 0) give_up();
    if (count > most_bytes) emit(std::string(size_t(most_bytes) + 1, ' '));
    std::string text(size_t(count), ' ');
    Number choices = Number(letters.size());
    for (Number at = 0; at < count; at++) {
        Number choice = rule.letter_fill == LEAST     ? 0
                      : rule.letter_fill == GREATEST  ? choices - 1
                      : rule.letter_fill == RISING    ? at * choices / count
                      : rule.letter_fill == FALLING   ? choices - 1 - at * choices / count
                                                      : source.next(int(choices));
        text[size_t(at)] = letters[size_t(choice)];
    }
    // A space at either end of a line is seldom meant.
    char other = letters.empty() ? ' ' : letters.back();
    for (Number at = 0; at < count; at++) {
        bool is_exposed = at == 0 || at + 1 == count || text[size_t(at - 1)] == ' ';
        if (is_exposed && text[size_t(at)] == ' ') text[size_t(at)] = other;
    }
    return text;
}

}  // namespace gridjudge
