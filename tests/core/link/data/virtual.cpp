// Ways to reach a receiver. Pet and Tool have the same layout, and only their types tell them apart.
#include <memory>
#include <stdexcept>
#include <vector>

namespace zoo {
struct Pet {
    virtual ~Pet() = default;
    virtual int legs() const = 0;
    virtual Pet* mate() { return this; }
};
struct Dog : Pet {
    int legs() const override { return 4; }
    virtual int tricks() const { return 1; }
};
struct Poodle : Dog {
    int tricks() const override { return 9; }
};
} // namespace zoo
namespace {
struct Bird : zoo::Pet {
    int legs() const override { return 2; }
};
struct Tool {
    virtual ~Tool() = default;
    virtual int weight() const = 0;
};
struct Hammer : Tool {
    int weight() const override { return 7; }
};
} // namespace
// implements zoo::Pet::legs zoo::Dog::legs
// implements zoo::Pet::legs Bird::legs
// overrides zoo::Dog::tricks zoo::Poodle::tricks

struct Home {
    int number;
    struct {
        zoo::Pet* pets[3];
    } rooms[2];
    Tool* tool;
    Home();
    zoo::Pet* favourite() const { return rooms[0].pets[0]; }
};
Home::Home() = default;
zoo::Pet* stray;
zoo::Pet* kennel[4];
thread_local zoo::Pet* companion;

int byField(const Home& home, int i) { return home.rooms[i].pets[2]->legs(); }
int byGlobal() { return stray->legs(); }
int byArray(int i) { return kennel[i]->legs() + kennel[3]->legs(); }
int byThreadLocal() { return companion->legs(); }
int byResult(const Home& home) { return home.favourite()->legs(); }
int byVirtualResult(zoo::Pet& pet) { return pet.mate()->legs(); }
int bySmartPointer(const std::shared_ptr<zoo::Pet>& pet) { return pet->legs(); }
int byContainer(const std::vector<std::unique_ptr<zoo::Pet>>& pets) { return pets[1]->legs(); }
int byChoice(bool which, zoo::Dog* dog, zoo::Pet* pet) { return (which ? dog : pet)->legs(); }
int byCapture(zoo::Pet* pet) { return [pet] { return pet->legs(); }(); }
// exactly byField zoo::Dog::legs Bird::legs
// exactly byGlobal zoo::Dog::legs Bird::legs
// exactly byArray zoo::Dog::legs Bird::legs
// exactly byThreadLocal zoo::Dog::legs Bird::legs
// exactly byResult Home::favourite zoo::Dog::legs Bird::legs
// exactly byVirtualResult zoo::Pet::mate zoo::Dog::legs Bird::legs
// exactly byChoice zoo::Dog::legs Bird::legs
// reaches bySmartPointer Bird::legs
// misses bySmartPointer Hammer::weight
// reaches byContainer Bird::legs
// misses byContainer Hammer::weight

int byDowncast(zoo::Pet* pet) { return static_cast<zoo::Dog*>(pet)->tricks(); }
int byVoid(void* pet) { return static_cast<zoo::Pet*>(pet)->legs(); }
int weigh(const Home& home) { return home.tool->weight(); }
// exactly byDowncast zoo::Dog::tricks zoo::Poodle::tricks
// reaches byVoid zoo::Dog::legs Bird::legs
// reaches weigh Hammer::weight
// misses weigh Bird::legs

template <int N> struct Source {
    virtual long next() { return N; }
};
template <int N> struct Twice : Source<N> {
    long next() override { return 2 * N; }
};
struct One : Twice<1> {
    long next() override { return 0; }
};
struct Two : Twice<2> {
    long next() override { return 0; }
};
long byTemplate(Source<1>& source) { return source.next(); }
// reaches byTemplate One::next
// misses byTemplate Two::next

struct Root {
    virtual int id() { return 0; }
    int padding = 0;
};
struct Left : virtual Root {};
struct Right : virtual Root {
    int id() override { return 1; }
};
struct Far : Left {
    virtual int own() { return 5; }
};
struct Both : Far, Right {};
int byVirtualBase(Far& far) { return far.id(); }
// exactly byVirtualBase Root::id Right::id

struct Failure : std::runtime_error {
    Failure() : std::runtime_error("") {}
    const char* what() const noexcept override { return "failure"; }
};
char byOutsideBase(const std::exception& error) { return *error.what(); }
// reaches byOutsideBase Failure::what

struct Counter {
    int up(int by) { return by; }
    virtual int down(int by) { return -by; }
    int unused(int by) { return by; }
};
struct Stranger {
    int up(int by) { return by; }
};
int byMember(Counter& counter, int (Counter::*member)(int)) { return (counter.*member)(1); }
int (Stranger::*strange)(int) = &Stranger::up;
// exactly byMember Counter::up Counter::down

int main(int count, char**)
{
    stray = new Bird;
    companion = new zoo::Poodle;
    Home home;
    home.tool = new Hammer;
    Counter counter;
    kennel[0] = new zoo::Dog;
    return weigh(home) + byOutsideBase(*new Failure) + byMember(counter, count ? &Counter::up : &Counter::down) +
           byVirtualBase(*new Both) + byTemplate(*new One) + (new Two)->next();
}
