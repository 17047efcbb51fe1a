#include <functional>
#include <map>
#include <string>
#include <utility>

int doubled(int x) { return 2 * x; }
int tripled(int x) { return 3 * x; }
int plain(int x) { return x; }
int swapped(int x) { return -x; }
volatile int sink;
void greet(const std::string&) { sink = 1; }
void mapped(long) {}

int ask(const std::function<int(int)>& question) { return question(1); }
void tell(const std::function<void(const std::string&)>& listener) { listener("x"); }
// leads ask doubled tripled plain
// leads tell greet
// avoids ask greet

std::map<int, void (*)(long)> handlers{{1, mapped}};
void handle(int key) { handlers.at(key)(key); }
// reaches handle mapped

struct Machine {
    Machine();
    int state = 0;
    int (*next)(int) = doubled;
    int step() { return next(state); }
};
Machine::Machine() = default;
int drive(Machine& machine)
{
    int (*other)(int) = swapped;
    std::swap(machine.next, other);
    return machine.step();
}
// leads drive doubled swapped

struct Node {
    ~Node() { delete child; }
    Node* child = nullptr;
};
struct Flat {
    virtual ~Flat();
};
Flat::~Flat() = default;
void drop(Node* node) { delete node; }
// reaches Node::~Node Node::~Node
// misses Flat::~Flat Flat::~Flat

int main(int count, char**)
{
    tell([](const std::string& text) { greet(text); });
    return ask([](int x) { return doubled(x); }) + ask([count](int x) { return tripled(x + count); }) + ask(plain);
}
