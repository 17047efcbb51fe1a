// arcscope-reader: bitcode or textual IR on standard input, the facts of each module on standard output.
// With --producer, it prints who wrote the bitcode.

#include "core/facts/Storage.h"
#include "core/read/Helper.h"
#include "core/scan/Scan.h"

#include <llvm/Bitcode/BitcodeReader.h>

int main(int count, char** arguments)
{
    using namespace arcscope;
    runAsHelper({}, [&](llvm::StringRef bytes) {
        if (count > 1 && std::string_view(arguments[1]) == "--producer") {
            llvm::outs() << take(llvm::getBitcodeProducerString({bytes, "input"}));
            return;
        }
        for (llvm::Module* module : modulesIn(bytes)) {
            const auto embedded = embeddedFactsOf(*module);
            llvm::outs() << (embedded ? *embedded : facts::encode(scan(*module, Bodies::Drop)));
        }
    });
}
