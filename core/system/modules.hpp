// Code that is loaded while the program runs.
#pragma once

#include <string>

namespace pushback {

/// False where the program is one file, with nothing beside it to load.
bool has_modules();

/// Whether the processor has AVX2, BMI, F16C and LZCNT. Those of other families need none of them.
bool runs_avx2_code();

struct LoadedSymbol {
    void* address = nullptr;
    std::string error; ///< the system's words, if there is no address
};

/// From a module that came with the program. It stays loaded, and lends none of its code to the rest.
LoadedSymbol load_symbol(const std::string& module, const char* symbol);

} // namespace pushback
