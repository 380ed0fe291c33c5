// Goes before a generator's source, and records its random choices or serves recorded ones. `mod.rs` beside this
// file says how it is told which. In order: the recorder, the sources of randomness, and the clock.
#pragma GCC system_header

#include <execinfo.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <deque>
#include <map>
#include <random>
#include <tuple>
#include <vector>

// The linker's names for the two ends of the program's own code.
extern "C" char __executable_start, __etext;

namespace gridproof {

using Hash = unsigned long long;
// It holds any 64-bit number exactly, signed or not, and `scanf` can read it.
using Number = long double;

inline Hash mix(Hash hash, Hash value) { return (hash ^ hash >> 32 ^ value) * 0x9E3779B97F4A7C15; }

inline Hash case_seed() {
    const char* seed = std::getenv("GRIDPROOF_CASE_SEED");
    return seed ? std::strtoull(seed, nullptr, 10) : 0;
}

// Stands for the whole chain of calls, so that two uses of one helper are told apart. Only the places within
// the program count, since libraries are loaded somewhere else each time.
inline Hash site() {
    const int DEEPEST = 32;
    void* frames[DEEPEST];
    Hash hash = 0;
    for (int depth = backtrace(frames, DEEPEST); depth-- > 0;) {
        const char* place = static_cast<char*>(frames[depth]);
        if (place >= &__executable_start && place < &__etext) hash = mix(hash, place - &__executable_start);
    }
    return hash;
}

class Recorder {
public:
    Recorder() : path(std::getenv("GRIDPROOF_CHOICES")) {
        std::FILE* file = path ? std::fopen(path, "r") : nullptr;
        if (!file) return;
        Hash place;
        Number offset;
        while (std::fscanf(file, "%llu %Lf", &place, &offset) == 2) given[place].push_back(offset);
        // Only the word `fresh` stops the reading before the end.
        overrun = std::feof(file) ? 0 : MOST_OVERRUN;
        std::fclose(file);
        is_listening = true;
    }

    ~Recorder() {
        std::FILE* file = path ? std::fopen(path, "w") : nullptr;
        if (!file) return;
        for (const Choice& it : made) {
            std::fprintf(file, "%llu %.0Lf %.0Lf %.0Lf\n", it.site, it.offset, it.lowest, it.highest);
        }
        std::fclose(file);
        is_listening = false;
    }

    // False in a run that records nothing, and while a fresh number is drawn from several words.
    bool is_listening = false;

    // A source that is in the same state twice, as a copy is, gives the same number twice. A generator may rely
    // on that.
    Number settle(Hash state, Number low, Number high, Number fresh) {
        const auto known = numbers.emplace(std::make_tuple(state, low, high), fresh);
        Number& number = known.first->second;
        if (!known.second) return number;
        const Hash place = site();
        const Number simplest = clamp(0, low, high);
        std::deque<Number>& offsets = given[place];
        if (overrun < MOST_OVERRUN && !offsets.empty()) {
            number = clamp(simplest + offsets.front(), low, high);
            offsets.pop_front();
        } else if (overrun < MOST_OVERRUN) {
            number = simplest;
            overrun++;
        }
        made.push_back({place, number - simplest, low - simplest, high - simplest, number, false});
        return number;
    }

    // Notes that only a word's remainder is used, so that `rand() % 10` is a choice among ten numbers.
    void narrow(Number word, Number modulus) {
        for (std::size_t back = 1; back <= RECENT && back <= made.size(); back++) {
            Choice& it = made[made.size() - back];
            if (it.is_narrowed || it.number != word || modulus < 1 || modulus > it.highest) continue;
            it.offset = Hash(it.offset) % Hash(modulus);
            it.highest = modulus - 1;
            it.is_narrowed = true;
            return;
        }
    }

private:
    // As for `Dice`: after this many choices beyond those given, the rest are random, so that a generator that
    // draws until it has a new value still ends.
    static const int MOST_OVERRUN = 1000;
    // A word is among this many latest when its remainder is taken. The modulus may be drawn after it.
    static const std::size_t RECENT = 4;

    struct Choice {
        Hash site;
        Number offset, lowest, highest, number;
        bool is_narrowed;
    };

    static Number clamp(Number number, Number low, Number high) {
        return number < low ? low : number > high ? high : number;
    }

    const char* path;
    int overrun = 0;
    std::map<Hash, std::deque<Number>> given;
    std::map<std::tuple<Hash, Number, Number>, Number> numbers;
    std::vector<Choice> made;
};

inline Recorder& recorder() {
    static Recorder only;
    return only;
}

// A number from `low` to `high`. `draw` is the source's own way to one, and `state` stands for the source's state.
template <class T, class Draw>
T choose(Hash state, T low, T high, Draw draw) {
    if (!recorder().is_listening || low > high) return draw();
    recorder().is_listening = false;
    const T fresh = draw();
    recorder().is_listening = true;
    return T(recorder().settle(state, low, high, fresh));
}

// The same for a `double` between 0 and 1. It is never 0, which no real run meets, and which `ceil` would keep.
template <class Draw>
double fraction(Hash state, Draw draw) {
    if (!recorder().is_listening) return draw();
    const long long STEPS = 1LL << 53;
    return double(choose(state, 1LL, STEPS - 1, [&] { return (long long)(draw() * STEPS); })) / STEPS;
}

// `Words<T>::Word` is a `T` that tells the recorder of a `%`. Some code needs the very type, as
// `min(rand(), 5)` does, and is built again with plain words.
template <class T>
struct Words {
#ifdef GRIDPROOF_PLAIN_WORDS
    using Word = T;
#else
    enum Word : T {};

    template <class Modulus>
    friend auto operator%(Word word, Modulus modulus) -> decltype(T() % modulus) {
        if (recorder().is_listening) recorder().narrow(T(word), modulus);
        return T(word) % modulus;
    }
#endif
};

// A standard engine whose words are choices.
template <class Base, class T = typename Base::result_type>
struct Engine : Base {
    using Base::Base;
    using result_type = T;

    static constexpr T min() { return Base::min(); }
    static constexpr T max() { return Base::max(); }

    typename Words<T>::Word operator()() {
        return typename Words<T>::Word(choose(state(), min(), max(), [&] { return T(Base::operator()()); }));
    }

    Base& base() { return *this; }

    // The next two words stand for all the state.
    Hash state() const {
        if (!recorder().is_listening) return 0;
        Base copy = *this;
        const Hash first = copy();
        return mix(mix(0, first), copy());
    }
};

using Twister = Engine<std::mt19937>;
using Twister64 = Engine<std::mt19937_64>;
using DefaultEngine = Engine<std::default_random_engine>;

// In place of `random_device`. Each one that is made has a stream of its own.
struct Device : Engine<std::mt19937, unsigned> {
    template <class... Token>
    explicit Device(const Token&...) {
        static Hash devices = 0;
        seed(mix(mix(0, case_seed()), ++devices) >> 32);
    }
};

// The state of `rand`: its seed, and how often it has been called since.
static Hash rand_state = mix(0, 1);

const Hash SECOND = 1000000000;

// The clock starts at a time that the case's seed decides, and its first readings are 0.1 ms apart, so a generator
// that seeds from it repeats. After those it runs as a real one does, for a generator that works for a set time.
inline Hash nanoseconds_run() {
    const Hash SET_READINGS = 10, STEP = 100000;
    static Hash readings = 0, real_start = 0;
    timespec real;
    syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &real);
    const Hash real_now = Hash(real.tv_sec) * SECOND + real.tv_nsec;
    if (readings < SET_READINGS) readings++, real_start = real_now;
    return case_seed() % (SET_READINGS * STEP) + readings * STEP + (real_now - real_start);
}

inline timespec now() {
    const Hash run = nanoseconds_run();
    return {std::time_t(SECOND + case_seed() % SECOND + run / SECOND), long(run % SECOND)};
}

}  // namespace gridproof

// A uniform number is one choice, whatever words it takes. `std::shuffle` draws in this way too.
#define GRIDPROOF_UNIFORM(T, Source)                                                                       \
    template <>                                                                                            \
    template <>                                                                                            \
    inline T uniform_int_distribution<T>::operator()(gridproof::Source& source, const param_type& range) { \
        return gridproof::choose(source.state(), range.a(), range.b(), [&] { return (*this)(source.base(), range); }); \
    }
#define GRIDPROOF_UNIFORMS(T)           \
    GRIDPROOF_UNIFORM(T, Twister)       \
    GRIDPROOF_UNIFORM(T, Twister64)     \
    GRIDPROOF_UNIFORM(T, DefaultEngine) \
    GRIDPROOF_UNIFORM(T, Device)

// So is the fraction from which each real distribution draws.
#define GRIDPROOF_FRACTION(Source)                                                                            \
    template <>                                                                                               \
    inline double generate_canonical<double, 53>(gridproof::Source& source) {                                 \
        return gridproof::fraction(source.state(), [&] { return generate_canonical<double, 53>(source.base()); }); \
    }

namespace std {
GRIDPROOF_FRACTION(Twister)
GRIDPROOF_FRACTION(Twister64)
GRIDPROOF_FRACTION(DefaultEngine)
GRIDPROOF_FRACTION(Device)
GRIDPROOF_UNIFORMS(int)
GRIDPROOF_UNIFORMS(long)
GRIDPROOF_UNIFORMS(long long)
GRIDPROOF_UNIFORMS(unsigned)
GRIDPROOF_UNIFORMS(unsigned long)
GRIDPROOF_UNIFORMS(unsigned long long)
using gridproof_mt19937 = gridproof::Twister;
using gridproof_mt19937_64 = gridproof::Twister64;
using gridproof_default_engine = gridproof::DefaultEngine;
using gridproof_device = gridproof::Device;
}  // namespace std

#define mt19937 gridproof_mt19937
#define mt19937_64 gridproof_mt19937_64
#define default_random_engine gridproof_default_engine
#define random_device gridproof_device

// testlib has a `rand` of its own, which only refuses to be used.
#ifndef GRIDPROOF_TESTLIB
inline gridproof::Words<int>::Word gridproof_rand() {
    const int word = gridproof::choose(++gridproof::rand_state, 0, RAND_MAX, [] { return std::rand(); });
    return gridproof::Words<int>::Word(word);
}

inline void gridproof_srand(unsigned seed) {
    gridproof::rand_state = gridproof::mix(0, seed);
    std::srand(seed);
}

namespace std {
using ::gridproof_rand;
using ::gridproof_srand;
}  // namespace std

#define rand gridproof_rand
#define srand gridproof_srand
#endif

// These take the place of the C library's own, for `std::chrono` too.
extern "C" {
int clock_gettime(clockid_t, timespec* result) noexcept {
    *result = gridproof::now();
    return 0;
}

int gettimeofday(timeval* result, void*) noexcept {
    const timespec now = gridproof::now();
    *result = {now.tv_sec, now.tv_nsec / 1000};
    return 0;
}

time_t time(time_t* result) noexcept {
    const time_t seconds = gridproof::now().tv_sec;
    return result ? *result = seconds : seconds;
}

clock_t clock() noexcept { return gridproof::nanoseconds_run() / 1000; }

pid_t getpid() noexcept { return 2 + gridproof::mix(0, gridproof::case_seed()) % 32000; }
}
