// The only module is Jolt's, which needs a shared Jolt from the same compiler. There is none for MinGW.
#include "core/system/modules.hpp"

#include "core/system/windows/api.hpp"

namespace pushback {

bool has_modules() {
    return false;
}

bool runs_avx2_code() {
    constexpr DWORD avx2 = 40; // PF_AVX2_INSTRUCTIONS_AVAILABLE. No processor has it without the other three.
    return IsProcessorFeaturePresent(avx2) != FALSE;
}

LoadedSymbol load_symbol(const std::string& /*module*/, const char* /*symbol*/) {
    return {nullptr, "the program for Windows loads no modules"};
}

} // namespace pushback
