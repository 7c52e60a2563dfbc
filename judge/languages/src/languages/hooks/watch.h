// What a validator reads at each place. The value of a text is its length.

namespace gridjudge {

// The values of two places are compared on only so many reads, which is all of a small input.
constexpr Number COMPARED_READS = 20000;
constexpr size_t KEPT_WORDS = 16;
constexpr size_t LONGEST_WORD = 200;

enum Kind { INTEGER, REAL, TEXT, LOOP };

struct Place {
    int number = 0;
    int source_line = 0;
    Kind kind = INTEGER;
    std::string name;
    Number count = 0;
    // The widest bounds that it was read with.
    Number low = LLONG_MAX, high = LLONG_MIN;
    Number least = LLONG_MAX, greatest = LLONG_MIN;
    Number first = 0, last = 0;
    Number odd = 0;
    // The line of the input and the moment at which it was first read, and the moment of its last read.
    Number first_line = 0, first_moment = 0, moment = 0;
    Number last_line = -1;
    bool repeats_on_line = false;
    // A list is a run of its values with no header between them.
    Number index_in_list = 0;
    std::unordered_set<Number> list;
    Number repeats = 0, pairs = 0;
    // How often its value was less than, equal to and greater than the last one of another place.
    std::map<int, std::array<Number, 3>> comparisons;
    std::set<std::string> words;
    std::bitset<256> letters;
};

Place places[MOST_PLACES];
// In the order of their first reads.
std::vector<Place*> seen;
Number moment = 0;
Number line = 0;
// The reads and the letters so far, which grow with every size.
Number length = 0;
bool is_too_long = false;

// Whether something that counts its values has been read since its last one.
bool starts_list(const Place& place) {
    for (const Place* earlier : seen) {
        if (earlier == &place) break;
        bool is_header = earlier->first_line < place.first_line || place.repeats_on_line;
        if (is_header && earlier->moment > place.moment) return true;
    }
    return place.count == 0;
}

Place& enter(int number, int source_line, Kind kind, const std::string& name) {
    Place& place = places[std::min(number, MOST_PLACES - 1)];
    if (place.first_moment == 0) {
        place.number = int(&place - places);
        place.source_line = source_line;
        place.kind = kind;
        place.name = name;
        place.first_line = line;
        place.first_moment = moment + 1;
        seen.push_back(&place);
    }
    place.index_in_list = starts_list(place) ? 0 : place.index_in_list + 1;
    return place;
}

void compare(Place& place, Number value) {
    for (const Place* other : seen) {
        if (other->count == 0 || (other == &place && place.index_in_list == 0)) continue;
        place.comparisons[other->number][1 + (value > other->last) - (value < other->last)]++;
    }
    if (place.index_in_list == 0) place.list.clear();
    place.pairs += place.index_in_list;
    place.repeats += !place.list.insert(value).second;
}

void note(Place& place, Number value, Number low, Number high) {
    if (mode == "watch" && moment < COMPARED_READS) compare(place, value);
    if (place.count++ == 0) place.first = value;
    place.last = value;
    place.low = std::min(place.low, low);
    place.high = std::max(place.high, high);
    place.least = std::min(place.least, value);
    place.greatest = std::max(place.greatest, value);
    place.odd += value & 1;
    place.repeats_on_line |= place.last_line == line;
    place.last_line = line;
    place.moment = ++moment;
    length++;
}

void note_text(Place& place, const std::string& text, Number low, Number high) {
    note(place, Number(text.size()), low, high);
    length += Number(text.size());
    if (mode != "watch" || moment >= COMPARED_READS) return;
    for (unsigned char letter : text) place.letters[letter] = true;
    if (place.words.size() < KEPT_WORDS && text.size() <= LONGEST_WORD) place.words.insert(text);
}

void print_place(std::ostream& out, const Place& place) {
    const char* kinds[] = {"integer", "real", "text", "loop"};
    std::string letters;
    for (int letter = 0; letter < 128; letter++) {
        if (place.letters[letter]) letters += char(letter);
    }
    out << "{\"kind\":\"" << kinds[place.kind] << "\",\"name\":" << as_array(place.name);
    out << ",\"letters\":" << as_array(letters);
    out << ",\"repeats_on_line\":" << (place.repeats_on_line ? "true" : "false");
#define GRIDJUDGE_FIELD(name) out << ",\"" #name "\":" << place.name
    GRIDJUDGE_FIELD(number), GRIDJUDGE_FIELD(source_line), GRIDJUDGE_FIELD(count), GRIDJUDGE_FIELD(odd);
    GRIDJUDGE_FIELD(low), GRIDJUDGE_FIELD(high), GRIDJUDGE_FIELD(least), GRIDJUDGE_FIELD(greatest);
    GRIDJUDGE_FIELD(first), GRIDJUDGE_FIELD(last), GRIDJUDGE_FIELD(first_line), GRIDJUDGE_FIELD(moment);
    GRIDJUDGE_FIELD(repeats), GRIDJUDGE_FIELD(pairs);
#undef GRIDJUDGE_FIELD
    const char* comma = "";
    out << ",\"comparisons\":{";
    for (const auto& other : place.comparisons) {
        const auto& counts = other.second;
        out << std::exchange(comma, ",") << '"' << other.first << "\":[";
        out << counts[0] << ',' << counts[1] << ',' << counts[2] << ']';
    }
    comma = "";
    out << "},\"words\":[";
    for (const std::string& word : place.words) out << std::exchange(comma, ",") << as_array(word);
    out << "]}";
}

// It is made after everything that it prints, and so is destroyed first.
struct Report {
    Report() { std::set_terminate(give_up); }
    ~Report() {
        std::ostringstream out;
        out << "\ngridjudge-report {\"length\":" << length;
        out << ",\"is_too_long\":" << (is_too_long ? "true" : "false") << ",\"places\":[";
        const char* comma = "";
        for (const Place* place : seen) {
            if (place->count > 0) print_place(out << std::exchange(comma, ","), *place);
        }
        out << "]}\n";
        fputs(out.str().c_str(), stderr);
    }
} report;

}  // namespace gridjudge
