// arcscope-dwarf definitions|traits|inlining|lines|classes BYTES_OF_ELF
//
// The input is an ELF file and then a list of addresses. The output is a list with an answer for each, or all classes.

#include "core/binary/Dwarf.h"
#include "core/support/Codec.h"
#include "core/support/Helper.h"

#include <llvm/Support/raw_ostream.h>

int main(int /*count*/, char** arguments)
{
    using namespace arcscope;
    runAsHelper([&](std::string_view input) {
        const std::string_view question = arguments[1];
        const std::size_t size = std::stoull(arguments[2]);
        static Dwarf dwarf(input.substr(0, size)); // left to the end of the process, which is quicker than freeing it
        const auto answerEach = [&](auto answer) {
            const auto addresses = decoded<std::vector<Address>>(input.substr(size));
            llvm::outs() << encoded(addresses.size());
            for (const Address address : addresses)
                llvm::outs() << encoded((dwarf.*answer)(address));
        };
        if (question == "definitions")
            answerEach(&Dwarf::definitionOf);
        else if (question == "traits")
            answerEach(&Dwarf::traitsAt);
        else if (question == "inlining")
            answerEach(&Dwarf::inlinedIn);
        else if (question == "lines")
            answerEach(&Dwarf::lineAt);
        else
            llvm::outs() << encoded(dwarf.dynamicClasses());
    });
}
