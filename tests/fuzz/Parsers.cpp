// A libFuzzer target for each of our parsers. ARCSCOPE_FUZZ names the one to run. Each may throw Error and nothing
// else.
#include "core/compile/Assembly.h"
#include "core/compile/Database.h"
#include "core/compile/Flags.h"
#include "core/facts/Storage.h"
#include "core/machine/MachineCode.h"
#include "core/names/ShortName.h"
#include "core/names/Symbols.h"
#include "core/profile/Arcs.h"
#include "core/profile/Callgrind.h"
#include "core/profile/Capture.h"
#include "core/profile/Legacy.h"
#include "core/profile/Profraw.h"
#include "core/read/Containers.h"
#include "core/read/Inputs.h"
#include "core/read/Libraries.h"
#include "core/request/Request.h"
#include "core/stored/Stored.h"
#include "core/support/Codec.h"
#include "core/support/Error.h"

#include <llvm/Support/xxhash.h>

#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <map>

namespace arcscope {
namespace {

using Target = void (*)(const FileContent&);

template <auto Recognises, auto Parse> void parseIfRecognised(const FileContent& file)
{
    if (Recognises(file.bytes()))
        Parse(file);
}

/// The input is the body of facts, which gets a header with the right checksum.
void linkFacts(const FileContent& file)
{
    const std::string framed = facts::encode({}).substr(0, 10) +
                               encoded(llvm::xxh3_64bits(llvm::StringRef(file.bytes()))) +
                               encoded(std::string(file.bytes()));
    std::string_view rest = framed;
    link({facts::decode(rest)});
}

void unpackCode(const FileContent& file)
{
    for (const Piece& piece : unpack(file).pieces)
        facts::split(piece.bytes);
    if (kindOf(file.bytes()) == InputKind::Executable)
        librariesOf(file);
}

void readName(const FileContent& file)
{
    const std::string name = demangle(canonicalSymbol(file.bytes())).qualified;
    bareName(name);
    shortName(name, file.bytes().size() % 60);
}

Target targetNamed(const char* name)
{
    const std::map<std::string_view, Target> targets{
        {"arcs", parseIfRecognised<arcs::recognise, arcs::parse>},
        {"callgrind", parseIfRecognised<callgrind::recognise, callgrind::parse>},
        {"legacy", parseIfRecognised<isLegacyProfile, parseLegacyProfile>},
        {"profraw", parseIfRecognised<isRawProfile, parseRawProfile>},
        {"capture", parseIfRecognised<isCapture, [](const FileContent& file) { parseCapture(file, 0x100); }>},
        {"gmon",
         [](const FileContent& file) {
             parseGmon(file.path(), file.bytes(), {file.bytes().size() % 2 == 0 ? 8U : 4U});
         }},
        {"firmware", [](const FileContent& file) { factsOf(file, {}); }},
        {"facts", linkFacts},
        {"container", unpackCode},
        {"name", readName},
        {"assembly", [](const FileContent& file) { withNeutralAssembly(file.bytes()); }},
        {"json", [](const FileContent& file) { readStoredGraph(file); }},
        {"view", [](const FileContent& file) { savedViewIn(file.path()); }},
        {"database", [](const FileContent& file) { readDatabase(file, {}); }},
    };
    return targets.at(name ? name : "");
}

} // namespace
} // namespace arcscope

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    static const arcscope::Target target = arcscope::targetNamed(std::getenv("ARCSCOPE_FUZZ"));
    static const int file = memfd_create("input", 0);
    if (ftruncate(file, 0) != 0 || pwrite(file, data, size, 0) < 0)
        std::abort();
    try {
        target(arcscope::FileContent("/proc/self/fd/" + std::to_string(file)));
    } catch (const arcscope::Error&) {
        return 0;
    }
    return 0;
}
