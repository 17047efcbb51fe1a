#include "Counted.h"

#include <csignal>

namespace arcscope::test {

TEST_CASE("no count is lost under many threads, or to a signal handler that runs the same code")
{
    const Counted workspace;
    workspace.build("main.c", R"(#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>
static _Atomic long ticks;
static pthread_key_t key;
static pthread_barrier_t parked;
__attribute__((noinline)) void step(void) { __asm__ volatile(""); }
void (*volatile pointer)(void) = step;
static void both(void) { step(); pointer(); }
static void tick(int signal) { both(); ++ticks; }
static void last(void* value) { both(); }
static void* work(void* rounds) { pthread_setspecific(key, &key); for (long i = 0; i < (long)rounds; ++i) both(); return 0; }
static void* stay(void* unused) { both(); pthread_barrier_wait(&parked); for (;;) pause(); both(); }
int main(void) {
    pthread_t threads[4];
    pthread_key_create(&key, last);
    signal(SIGALRM, tick);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 200}, {0, 200}}, 0);
    for (int round = 0; round < 101; ++round) {
        for (int i = 0; i < 4; ++i) pthread_create(&threads[i], 0, work, (void*)(round ? 10L : 3000000L));
        for (int i = 0; i < 4; ++i) pthread_join(threads[i], 0);
    }
    signal(SIGALRM, SIG_IGN);
    pthread_barrier_init(&parked, 0, 2);
    pthread_create(threads, 0, stay, 0);
    pthread_barrier_wait(&parked);
    printf("%ld", ticks);
})",
                    {GENERATE("-O0", "-O2"), "-pthread"});
    const long calls = std::stol(workspace.run({"./program"})) + 4 * 3000000 + 400 * 10 + 404 + 1;
    const Program program = load(workspace.profiles());
    CHECK(entriesOf(program, "both") == std::to_string(calls));
    CHECK(callersOf(program, "step") == Lines{fmt::format("both {}", 2 * calls)});
}

TEST_CASE("each process of fork and exec leaves its own counts, even under one name")
{
    const Counted workspace;
    workspace.build("main.c", R"(#include <sys/wait.h>
#include <unistd.h>
void step(void) {}
int main(int count, char** words) {
    step();
    if (count > 1) return 0;
    if (fork() == 0) { step(); _exit(0); }
    if (fork() == 0) { step(); execl(words[0], words[0], "again", (char*)0); }
    if (vfork() == 0) _exit(0);
    while (wait(0) > 0) {}
    return chdir("/");
})");
    REQUIRE(workspace.start({"ARCSCOPE_PROFILE=run.%p.arcs"}).succeeded());
    CHECK(workspace.profiles().size() == 4);
    CHECK(entriesOf(load(workspace.profiles()), "step") == "4");

    const Counted other;
    other.build(
        "main.c",
        "#include <sys/wait.h>\n#include <unistd.h>\nvoid f(void) {}\nint main(void) { f(); fork(); f(); wait(0); }");
    other.start({"ARCSCOPE_PROFILE=one.arcs"});
    CHECK(entriesOf(load(other.profiles()), "f") == "3");
}

TEST_CASE("libraries that come and go at one address keep their own counts")
{
    const Counted workspace;
    workspace.write(
        "a.c",
        "void inA(void) {}\nvoid plugin(void) { inA(); }\n__attribute__((destructor)) void end(void) { inA(); }");
    workspace.write(
        "b.c",
        "void inB(void) {}\nvoid second(void) { inB(); }\n__attribute__((destructor)) void fin(void) { inB(); }");
    workspace.run({"arcscope-cc", "-shared", "-fPIC", "a.c", "-o", "a.so"});
    workspace.run({"arcscope-cc", "-shared", "-fPIC", "b.c", "-o", "b.so"});
    workspace.write("main.c", R"(#include <dlfcn.h>
void use(const char* file, const char* name) {
    void* library = dlopen(file, RTLD_NOW);
    ((void (*)(void))dlsym(library, name))();
    dlclose(library);
}
int main(void) { use("./a.so", "plugin"); use("./b.so", "second"); use("./a.so", "plugin"); })");
    const bool instrumented = GENERATE(true, false);
    workspace.run({instrumented ? "arcscope-cc" : "gcc", "main.c", "-o", "program"});
    workspace.run({"./program"});
    const Program program = load(workspace.profiles());
    CHECK(callersOf(program, "inA") == Lines{"end 2", "plugin 2"});
    CHECK(callersOf(program, "inB") == Lines{"fin 1", "second 1"});
    CHECK_THAT(callersOf(program, "second").at(0), mentions(instrumented ? "use 1" : "- 1"));
}

TEST_CASE("a program that is killed leaves its counts so far, and dies as it would have")
{
    const auto [ending, signal] =
        GENERATE(table<std::string, int>({{"raise(SIGINT)", SIGINT},
                                          {"signal(SIGTERM, SIG_DFL); raise(SIGTERM)", SIGTERM},
                                          {"abort()", SIGABRT},
                                          {"*(volatile int*)0 = 1", SIGSEGV},
                                          {"deep(0)", SIGSEGV}}));
    const Counted workspace;
    workspace.build("main.c",
                    R"(#include <signal.h>
#include <stdlib.h>
int total;
void step(void) { ++total; }
void after(void) { --total; }
int deep(volatile char* above) { volatile char room[4096]; return deep(room) + room[0]; }
int main(void) { for (int i = 0; i < 1000; ++i) step(); )" +
                        ending + "; after(); }",
                    {"-O2", "-w"});
    CHECK(workspace.start().signal == signal);
    const Program program = load(workspace.profiles());
    CHECK(entriesOf(program, "step") == "1000");
    CHECK(entriesOf(program, "after") == "0");
}

TEST_CASE("a loop that was counting in a register when it crashed is not called exact")
{
    const Counted workspace;
    workspace.build("main.c", R"(#include <sys/mman.h>
static int at(int* numbers, long i) { return numbers[i]; }
int main(int count, char** words) {
    int* numbers = mmap(0, 8192, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(numbers + 1024, 4096, PROT_NONE);
    int sum = 0;
    for (long i = 0; i < 2000L * count; ++i) sum += at(numbers, i);
    return sum;
})",
                    {"-O2"});
    CHECK(workspace.start().signal == SIGSEGV);
    CHECK(entriesOf(load(workspace.profiles()), "at") == "?");
}

TEST_CASE("a running program writes, resets and takes snapshots, and sees neither our handlers nor our errno")
{
    const Counted workspace;
    workspace.build("main.c", R"(#include <arcscope.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
void step(void) {}
void (*volatile pointer)(void) = step;
int main(void) {
    struct sigaction old;
    sigaction(SIGTERM, 0, &old);
    if (old.sa_handler != SIG_DFL || signal(SIGINT, SIG_IGN) != SIG_DFL) return 1;
    errno = 42;
    step(); pointer();
    if (arcscope_write("first") != 0 || errno != 42) return 2;
    if (arcscope_write("no/such/folder") != -1 || errno != ENOENT) return 3;
    arcscope_reset();
    pointer();
    raise(SIGRTMAX - 1);
    rename("run", "snapshot");
    step(); step();
})");
    REQUIRE(workspace.start({"ARCSCOPE_PROFILE=run"}).status == 0);
    CHECK(entriesOf(load({workspace / "first"}), "step") == "2");
    CHECK(entriesOf(load({workspace / "snapshot"}), "step") == "1");
    CHECK(entriesOf(load({workspace / "run"}), "step") == "3");
}

TEST_CASE("a profile that cannot be written is reported, and harms nothing")
{
    const Counted workspace;
    workspace.build("main.c", "int main(void) { return 7; }");
    for (const Outcome& outcome :
         {workspace.start({"ARCSCOPE_PROFILE=/dev/full"}), workspace.start({"ARCSCOPE_PROFILE=absent/run.arcs"}),
          workspace.attempt({"sh", "-c", "(ulimit -f 0; ./program; echo $? >&2) 2>&1 | cat >&2; exit 7"})}) {
        CHECK(outcome.status == 7);
        CHECK_THAT(outcome.errors, mentions("the profile cannot be written"));
    }
    CHECK(std::distance(std::filesystem::directory_iterator(workspace.folder()), {}) == 2);
}

} // namespace arcscope::test
