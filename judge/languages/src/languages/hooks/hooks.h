// This is included before a testlib program's first line. It puts objects of our own in place of `inf`
// and `rnd`, so that every read and every draw can be seen and changed. Each mention of those names in the
// source is a *place*, and has a number.
//
// The variable GRIDJUDGE_PLAN says what to do, as words. When the program ends, a report is printed
// to standard error as one line of JSON. The engine's `growing/` is the other side.

// It may have come already, from another folder, in a precompiled header.
#ifndef GRIDJUDGE_HOOKS
#define GRIDJUDGE_HOOKS

#include <algorithm>
#define shuffle testlib_shuffle
#include "testlib.h"
#undef shuffle

#include <array>
#include <bitset>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace gridjudge {

using Number = long long;
using Wide = __int128;

// A place with a higher number shares the last one.
constexpr int MOST_PLACES = 256;

std::istringstream plan(getenv("GRIDJUDGE_PLAN") ? getenv("GRIDJUDGE_PLAN") : "");

template <class T> T next_word() {
    T word{};
    plan >> word;
    return word;
}

const std::string mode = next_word<std::string>();

// A text goes in as its length and its bytes, and out as an array of them.
std::string next_text() {
    std::string text;
    for (int left = next_word<int>(); left > 0; left--) text += char(next_word<int>());
    return text;
}

std::string as_array(const std::string& text) {
    std::string array;
    for (unsigned char letter : text) array += (array.empty() ? "" : ",") + std::to_string(letter);
    return '[' + array + ']';
}

// It ends the program with a status that no validator or generator has.
[[noreturn]] void give_up() { std::exit(77); }

// A call that the hooks leave alone.
#define GRIDJUDGE_PASS_ON(object, name) \
    template <class... Arguments> decltype(auto) name(Arguments&&... arguments) { \
        return object.name(std::forward<Arguments>(arguments)...); \
    }

}  // namespace gridjudge

#ifdef GRIDJUDGE_GENERATOR
#include "gridjudge-draws.h"
#else
#include "gridjudge-watch.h"
#include "gridjudge-produce.h"
#include "gridjudge-reader.h"
#endif

#endif
