// What stands in for `inf`.

namespace gridjudge {

InStream& real_input = inf;

// One letter or class of a pattern, and how often it may repeat.
struct Atom {
    std::string letters;
    Number low = 1, high = 1;
};

// A pattern as a row of atoms. It has none if it has groups or alternatives.
struct Pattern {
    std::vector<Atom> atoms;
    Number low = 0, high = 0;

    explicit Pattern(const std::string& text) {
        for (size_t at = 0; at < text.size();) {
            if (strchr("(|", text[at])) {
                atoms.clear();
                break;
            }
            Atom atom = read_atom(text, at);
            low += atom.low;
            high = atom.high == LLONG_MAX || high == LLONG_MAX ? LLONG_MAX : high + atom.high;
            atoms.push_back(atom);
        }
        if (atoms.empty()) low = 0, high = LLONG_MAX;
    }

    static Atom read_atom(const std::string& text, size_t& at) {
        size_t start = at;
        if (text[at] == '[') {
            while (at < text.size() && text[at] != ']') at += 1 + (text[at] == '\\');
        }
        at += 1 + (at < text.size() && text[at] == '\\');
        Atom atom;
        pattern one(text.substr(start, at - start));
        for (char letter = ' '; letter <= '~'; letter++) {
            if (one.matches(std::string(1, letter))) atom.letters += letter;
        }
        char mark = at < text.size() ? text[at] : ' ';
        if (mark == '{') {
            char* end;
            atom.low = atom.high = strtoll(&text[at + 1], &end, 10);
            if (*end == ',') atom.high = strtoll(end + 1, &end, 10);
            at = size_t(end - text.data()) + 1;
        } else if (mark == '+' || mark == '*' || mark == '?') {
            atom.low = mark == '+';
            atom.high = mark == '?' ? 1 : LLONG_MAX;
            at++;
        }
        return atom;
    }

    // The later atoms get what the length has to spare.
    std::string match(const Rule& rule, Number count) const {
        std::string text;
        Number spare = count - low;
        for (size_t at = atoms.size(); at-- > 0;) {
            Number more = std::min(spare, atoms[at].high - atoms[at].low);
            spare -= more;
            text = letters_from(rule, usual(rule, atoms[at].letters), atoms[at].low + more) + text;
        }
        return text;
    }

    // A class may allow more than the problem does, so the letters that the samples had are preferred.
    static std::string usual(const Rule& rule, const std::string& letters) {
        std::string both;
        std::set_intersection(letters.begin(), letters.end(), rule.letters.begin(), rule.letters.end(), back_inserter(both));
        return both.empty() ? letters : both;
    }
};

const Pattern& parsed(const std::string& text) {
    static std::unordered_map<std::string, Pattern> patterns;
    auto found = patterns.find(text);
    return (found != patterns.end() ? found : patterns.emplace(text, Pattern(text)).first)->second;
}

std::string produce_text(const Place& place, const std::string& text, const Pattern& shape) {
    const Rule& rule = rules[place.number];
    if (rule.fill == WORDS && !rule.words.empty()) return source.any(rule.words);
    if (!text.empty() && shape.atoms.empty()) return pattern(text).next(source);
    Number count = choose(place, shape.low, shape.high);
    std::string made = text.empty() ? letters_from(rule, rule.letters, count) : shape.match(rule, count);
    // A long number is read as a text, and must not start with a zero unless those in the samples do.
    auto starts_with_zero = [](const std::string& word) { return word.size() > 1 && word[0] == '0'; };
    if (starts_with_zero(made) && std::none_of(rule.words.begin(), rule.words.end(), starts_with_zero)) made[0] = '1';
    return made;
}

struct Reader {
    int number;
    int source_line;
    bool& strict = real_input.strict;
    size_t& maxTokenLength = real_input.maxTokenLength;
    size_t& maxFileSize = real_input.maxFileSize;

    Reader(int number, int source_line) : number(number), source_line(source_line) {}
    operator InStream&() { return real_input; }

    Number readLong(Number low = LLONG_MIN, Number high = LLONG_MAX, const std::string& name = "") {
        Place& place = enter(number, source_line, INTEGER, name);
        Number value = is_producing ? choose(place, low, high) : real_input.readLong(low, high, name);
        if (is_producing) emit(std::to_string(value));
        note(place, value, low, high);
        return value;
    }
    int readInt(int low = INT_MIN, int high = INT_MAX, const std::string& name = "") { return int(readLong(low, high, name)); }
    template <class... Arguments> int readInteger(Arguments... arguments) { return readInt(arguments...); }

    // Its value is noted as a whole number of units, of which a real has so many digits after its point.
    double readStrictDouble(double low, double high, int least_digits, int most_digits, const std::string& name = "") {
        Place& place = enter(number, source_line, REAL, name);
        int digits = std::max(least_digits, std::min(most_digits, 2));
        double scale = pow(10, digits);
        auto units = [&](double value) { return Number(std::max(-1e18, std::min(value, 1e18))); };
        Number lowest = units(ceil(low * scale));
        Number highest = units(floor(high * scale));
        double value;
        if (is_producing) {
            value = double(choose(place, lowest, highest)) / scale;
            char text[400];
            snprintf(text, sizeof text, "%.*f", std::min(digits, 30), value);
            emit(text);
        } else {
            value = most_digits == INT_MAX ? real_input.readDouble(low, high, name)
                                           : real_input.readStrictDouble(low, high, least_digits, most_digits, name);
        }
        note(place, units(value * scale), lowest, highest);
        return value;
    }
    double readDouble(double low = -1e300, double high = 1e300, const std::string& name = "") {
        return readStrictDouble(low, high, 0, INT_MAX, name);
    }
    template <class... Arguments> double readReal(Arguments... arguments) { return readDouble(arguments...); }
    template <class... Arguments> double readStrictReal(Arguments... arguments) { return readStrictDouble(arguments...); }

    std::string text(const std::string& source_text, const std::string& name, bool is_line) {
        Place& place = enter(number, source_line, TEXT, name);
        const Pattern& shape = parsed(source_text);
        std::string value;
        if (is_producing) {
            value = produce_text(place, source_text, shape);
            emit(is_line ? value + '\n' : value);
        } else if (source_text.empty()) {
            value = is_line ? real_input.readLine() : real_input.readToken();
        } else {
            value = is_line ? real_input.readLine(source_text, name) : real_input.readToken(source_text, name);
        }
        note_text(place, value, shape.low, shape.high);
        line += is_line;
        return value;
    }
    std::string readToken(const std::string& match = "", const std::string& name = "") { return text(match, name, false); }
    std::string readLine(const std::string& match = "", const std::string& name = "") { return text(match, name, true); }
    std::string readToken(const pattern& match, const std::string& name = "") { return text(match.src(), name, false); }
    std::string readLine(const pattern& match, const std::string& name = "") { return text(match.src(), name, true); }
    template <class... Arguments> std::string readWord(const Arguments&... arguments) { return readToken(arguments...); }
    template <class... Arguments> std::string readString(const Arguments&... arguments) { return readLine(arguments...); }

    template <class Read> auto list(int count, bool has_spaces, Read read) {
        if (count < 0 || count > 100000000) give_up();
        std::vector<decltype(read())> values;
        for (int index = 0; index < count; index++) {
            if (index > 0 && has_spaces && (is_producing || strict)) readSpace();
            values.push_back(read());
        }
        return values;
    }
#define GRIDJUDGE_LIST(name, one, has_spaces) \
    template <class... Arguments> auto name(int count, const Arguments&... arguments) { \
        return list(count, has_spaces, [&] { return one(arguments...); }); \
    }
    GRIDJUDGE_LIST(readDoubles, readDouble, true)
    GRIDJUDGE_LIST(readReals, readDouble, true)
    GRIDJUDGE_LIST(readStrictDoubles, readStrictDouble, true)
    GRIDJUDGE_LIST(readStrictReals, readStrictDouble, true)
    GRIDJUDGE_LIST(readTokens, readToken, true)
    GRIDJUDGE_LIST(readWords, readToken, true)
    GRIDJUDGE_LIST(readLines, readLine, false)
    GRIDJUDGE_LIST(readStrings, readLine, false)
    std::vector<Number> readLongs(int count, Number low = LLONG_MIN, Number high = LLONG_MAX, const std::string& name = "", int = 1) {
        return list(count, true, [&] { return readLong(low, high, name); });
    }
    std::vector<int> readInts(int count, int low = INT_MIN, int high = INT_MAX, const std::string& name = "", int = 1) {
        return list(count, true, [&] { return readInt(low, high, name); });
    }
    template <class... Arguments> auto readIntegers(Arguments... arguments) { return readInts(arguments...); }

    char readChar(char letter) {
        if (!is_producing) return real_input.readChar(letter);
        emit(std::string(1, letter));
        return letter;
    }
    char readChar() {
        Place& place = enter(number, source_line, TEXT, "");
        std::string value = is_producing ? letters_from(rules[place.number], rules[place.number].letters, 1)
                                         : std::string(1, real_input.readChar());
        if (is_producing) emit(value);
        note_text(place, value, 1, 1);
        return value[0];
    }
    char readSpace() { return readChar(' '); }
    void readEoln() {
        is_producing ? emit("\n") : real_input.readEoln();
        line++;
    }

    // The value of a loop is the number of times that it has gone on.
    bool ends(bool is_really_at_end) {
        Place& place = enter(number, source_line, LOOP, "");
        Number rounds = place.count == 0 || place.index_in_list == 0 ? 0 : place.last;
        bool is_at_end = is_producing ? rounds >= rules[place.number].cap : is_really_at_end;
        note(place, rounds + !is_at_end, 0, LLONG_MAX);
        return is_at_end;
    }
    bool eof() { return ends(real_input.eof()); }
    bool seekEof() { return ends(real_input.seekEof()); }

    template <class... Arguments> void gridjudge_ensuref(bool holds, const char* format, Arguments... arguments) {
        if (!is_lenient) real_input.ensuref(holds, format, arguments...);
    }

    GRIDJUDGE_PASS_ON(real_input, __testlib_ensure)
    GRIDJUDGE_PASS_ON(real_input, readEof)
    GRIDJUDGE_PASS_ON(real_input, eoln)
    GRIDJUDGE_PASS_ON(real_input, seekEoln)
    GRIDJUDGE_PASS_ON(real_input, curChar)
    GRIDJUDGE_PASS_ON(real_input, nextChar)
    GRIDJUDGE_PASS_ON(real_input, skipChar)
    GRIDJUDGE_PASS_ON(real_input, unreadChar)
    GRIDJUDGE_PASS_ON(real_input, skipBlanks)
    GRIDJUDGE_PASS_ON(real_input, nextLine)
    GRIDJUDGE_PASS_ON(real_input, readUnsignedLong)
    GRIDJUDGE_PASS_ON(real_input, quitf)
    GRIDJUDGE_PASS_ON(real_input, quitif)
    GRIDJUDGE_PASS_ON(real_input, quit)
};

}  // namespace gridjudge

template <class... Arguments> void gridjudge_ensuref(bool holds, const char* format, Arguments... arguments) {
    if (!holds && !gridjudge::is_lenient) ensuref(false, format, arguments...);
}

#undef ensure
#define ensure(condition) __testlib_ensure(bool(condition) || gridjudge::is_lenient, #condition)
#define ensuref gridjudge_ensuref
#define inf (gridjudge::Reader(__COUNTER__, __LINE__))
