// arcscope-counters profile
// arcscope-counters map|generate BYTES_OF_BITCODE INDEX [LLVM_OPTION...]
//
// The input is a profile, or bitcode and then its facts. The output is a CounterProfile or a CounterMap.

#include "core/counters/Work.h"
#include "core/facts/Storage.h"
#include "core/read/LazyModules.h"
#include "core/support/Codec.h"
#include "core/support/Helper.h"

int main(int count, char** arguments)
{
    using namespace arcscope;
    constexpr int firstOption = 4;
    const bool maps = count >= firstOption;
    configureLlvm({arguments + std::min(count, firstOption), arguments + count});
    runAsHelper([&](llvm::StringRef input) {
        Encoder answer;
        if (maps) {
            const std::size_t size = std::stoull(arguments[2]);
            std::string_view rest = input.drop_front(size);
            facts::Facts names = facts::decode(rest);
            answer.put(mapOf(*modulesIn(input.take_front(size)).at(std::stoul(arguments[3])), names,
                             std::string_view(arguments[1]) == "generate"));
        } else {
            answer.put(parseIndexedOrText(input));
        }
        llvm::outs() << answer.bytes;
    });
}
