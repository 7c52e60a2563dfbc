// What stands in for `rnd`. It has three modes.
//
// - `record` draws what testlib would, and reports each choice, counted from the least possible.
// - `replay` makes the choices on standard input, and then zeros.
// - `stretch` changes the draws at some places. Each place has random numbers of its own, so that a change
//   at one leaves the others alone.

namespace gridjudge {

// A generator that draws until it gets a new value may never end on the values that it is given.
constexpr Number MOST_DRAWS = 40000000;
constexpr size_t MOST_ZEROS = 2000;
// An input that took more draws is not shrunk by its choices.
constexpr size_t MOST_CHOICES = 50000;
constexpr double FRACTION = 1LL << 53;

// In the order of `Change` in `stretch.rs`.
enum Change { NONE, SET_TO, UP_TO, HOLD_LEAST, HOLD_GREATEST };

struct Draws {
    Change change = NONE;
    Number target = 0;
    random_t source;
    Number count = 0, first = 0;
};

random_t& real_random = rnd;
const bool is_stretching = mode == "stretch";
const bool is_replaying = mode == "replay";
Draws draws[MOST_PLACES];
Number all_draws = 0;
std::vector<Number> given;
std::string made;

bool read_plan() {
    for (Number choice; is_replaying && scanf("%lld", &choice) == 1;) given.push_back(choice);
    Number seed = next_word<Number>();
    for (int number = 0; number < MOST_PLACES; number++) {
        draws[number].source.setSeed((seed * MOST_PLACES + number + 1) * 0x9e3779b97f4aLL);
        draws[number].source.next();
    }
    for (int number; plan >> number;) {
        draws[number].change = Change(next_word<int>());
        plan >> draws[number].target;
    }
    return true;
}

const bool has_plan = read_plan();

// `drawn` and the result are counted from the least, and are below `span`.
Wide choose(Wide drawn, Wide span, const char* mark) {
    size_t index = size_t(all_draws++);
    if (all_draws > Number(MOST_CHOICES) || (is_replaying && index > given.size() + MOST_ZEROS)) give_up();
    if (is_replaying) drawn = index < given.size() ? std::min<Wide>(given[index], span - 1) : 0;
    made += mark + std::to_string(Number(std::min<Wide>(drawn, LLONG_MAX))) + ' ';
    return drawn;
}

template <class T> using IfInteger = std::enable_if_t<std::is_integral<T>::value, T>;

struct Random {
    Draws& own;
    random_t& source;

    explicit Random(int number)
        : own(draws[std::min(number, MOST_PLACES - 1)]), source(is_stretching ? own.source : real_random) {}
    operator random_t&() { return source; }

    template <class T> T decided(T drawn, Wide low, Wide high) {
        if (!is_stretching) return T(low + choose(drawn - low, high - low + 1, ""));
        if (++all_draws > MOST_DRAWS) give_up();
        Wide value = drawn;
        if (own.change == SET_TO) value = own.target;
        if (own.change == UP_TO && own.target > low) value = low + source.next(Number(std::min<Wide>(own.target - low + 1, 1LL << 62)));
        if (own.change == HOLD_LEAST) value = low;
        if (own.change == HOLD_GREATEST) value = high;
        if (own.count++ == 0) own.first = Number(value);
        return T(value);
    }

    // These pick testlib's own overload, and then hook the result if it is a whole number.
    template <class T, class Low, class High> IfInteger<T> between(T drawn, Low low, High high) { return decided(drawn, T(low), T(high)); }
    template <class T, class Bound> IfInteger<T> below(T drawn, Bound bound) { return decided(drawn, 0, Wide(T(bound)) - 1); }
    template <class... Ends> double between(double drawn, Ends...) { return drawn; }
    template <class Bound> double below(double drawn, Bound) { return drawn; }
    template <class... Ends> std::string between(std::string drawn, Ends...) { return drawn; }
    template <class Bound> std::string below(std::string drawn, Bound) { return drawn; }

    double next() {
        double drawn = source.next();
        return is_stretching ? drawn : double(choose(Wide(drawn * FRACTION), Wide(FRACTION), ".")) / FRACTION;
    }
    template <class Bound> auto next(Bound bound) { return below(source.next(bound), bound); }
    template <class Low, class High> auto next(Low low, High high) { return between(source.next(low, high), low, high); }
    template <class First, class Second, class... Rest> std::string next(const char* format, First first, Second second, Rest... rest) {
        return source.next(format, first, second, rest...);
    }
    double wnext(int weight) { return source.wnext(weight); }
    template <class Bound> auto wnext(Bound bound, int weight) { return below(source.wnext(bound, weight), bound); }
    template <class Low, class High> auto wnext(Low low, High high, int weight) { return between(source.wnext(low, high, weight), low, high); }

    // A size is often one of a few numbers, so such a draw can be set like any other.
    template <class T> IfInteger<T> picked(T item) { return own.change == SET_TO ? T(own.target) : item; }
    template <class T> std::enable_if_t<!std::is_integral<T>::value, T> picked(const T& item) { return item; }
    template <class Items> typename Items::value_type any(const Items& items) { return any(items.begin(), items.end()); }
    template <class Iterator> typename std::iterator_traits<Iterator>::value_type any(Iterator begin, Iterator end) {
        Change change = std::exchange(own.change, own.change == SET_TO || own.change == UP_TO ? NONE : own.change);
        std::advance(begin, next(int(std::distance(begin, end))));
        own.change = change;
        return picked(typename std::iterator_traits<Iterator>::value_type(*begin));
    }

    GRIDJUDGE_PASS_ON(source, wany)
    GRIDJUDGE_PASS_ON(source, perm)
    GRIDJUDGE_PASS_ON(source, distinct)
    GRIDJUDGE_PASS_ON(source, partition)
    GRIDJUDGE_PASS_ON(source, setSeed)
};

// It is made after everything that it prints, and so is destroyed first.
struct Report {
    ~Report() {
        std::ostringstream out;
        out << "\ngridjudge-report {\"choices\":\"" << made << "\",\"places\":[";
        const char* comma = "";
        for (int number = 0; number < MOST_PLACES; number++) {
            if (draws[number].count == 0) continue;
            out << std::exchange(comma, ",") << "{\"number\":" << number << ",\"count\":" << draws[number].count;
            out << ",\"first\":" << draws[number].first << '}';
        }
        out << "]}\n";
        fputs(out.str().c_str(), stderr);
    }
} report;

}  // namespace gridjudge

// As testlib's. A choice of zero leaves an item in its place.
template <class Iterator> void shuffle(Iterator first, Iterator last) {
    if (first == last) return;
    for (Iterator at = first + 1; at != last; ++at) {
        int count = int(at - first) + 1;
        int drawn = rnd.next(count);
        if (!gridjudge::is_stretching) drawn = count - 1 - int(gridjudge::choose(count - 1 - drawn, count, ""));
        std::iter_swap(at, first + drawn);
    }
}

#define rnd (gridjudge::Random(__COUNTER__))
