// Small functions that the optimiser inlines by the million: containers, algorithms, ranges and type erasure.

#include <algorithm>
#include <cstdio>
#include <functional>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <random>
#include <ranges>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

namespace {

struct Item {
    unsigned key;
    double weight;
};

struct Rule {
    virtual ~Rule() = default;
    virtual unsigned apply(unsigned value) const = 0;
};

template <unsigned Factor> struct Scale : Rule {
    unsigned apply(unsigned value) const override { return value * Factor + 1; }
};

double sortAndSum(std::vector<Item> items)
{
    std::ranges::sort(items, {}, &Item::key);
    double sum = 0;
    for (int pass = 0; pass < 20; ++pass) {
        for (const double weight : items | std::views::filter([](const Item& item) { return item.key % 3 == 0; }) |
                                       std::views::transform(&Item::weight))
            sum += weight;
        sum += std::accumulate(items.begin(), items.end(), 0U, [](unsigned all, const Item& item) { return all ^ item.key; });
    }
    return sum;
}

std::size_t index(const std::vector<Item>& items)
{
    std::unordered_map<unsigned, int> hashed;
    std::map<std::string, int> ordered;
    std::priority_queue<unsigned> heap;
    for (const Item& item : items) {
        ++hashed[item.key % 20000];
        ++ordered[std::to_string(item.key % 500)];
        heap.push(item.key);
        if (heap.size() > 1000)
            heap.pop();
    }
    return hashed.size() + ordered.size() + heap.top();
}

unsigned dispatch(const std::vector<Item>& items)
{
    std::vector<std::unique_ptr<Rule>> rules;
    rules.push_back(std::make_unique<Scale<3>>());
    rules.push_back(std::make_unique<Scale<5>>());
    rules.push_back(std::make_unique<Scale<7>>());
    const std::vector<std::function<unsigned(unsigned)>> steps{[](unsigned v) { return v ^ 9; }, [](unsigned v) { return v >> 1; }};
    unsigned value = 0;
    for (const Item& item : items) {
        for (const auto& rule : rules)
            value = rule->apply(value);
        std::variant<unsigned, double> either = item.key;
        if (item.key % 2 == 0)
            either = item.weight;
        value = steps[item.key % 2](value) + std::visit([](auto held) { return static_cast<unsigned>(held); }, either);
    }
    return value;
}

} // namespace

int main()
{
    std::mt19937 random(1);
    double total = 0;
    for (int round = 0; round < 25; ++round) {
        std::vector<Item> items;
        std::generate_n(std::back_inserter(items), 100000,
                        [&] { return Item{static_cast<unsigned>(random()), random() % 100 / 8.0}; });
        total += sortAndSum(items) + index(items) + dispatch(items);
    }
    std::printf("%f\n", total);
}
