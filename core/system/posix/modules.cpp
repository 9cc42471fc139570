#include "core/system/modules.hpp"

#include <dlfcn.h>

namespace pushback {

bool has_modules() {
    return true;
}

bool runs_avx2_code() {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("f16c") && __builtin_cpu_supports("lzcnt");
#else
    return true;
#endif
}

LoadedSymbol load_symbol(const std::string& module, const char* symbol) {
    void* handle = dlopen(("lib" + module + ".so").c_str(), RTLD_NOW | RTLD_LOCAL);
    void* address = handle != nullptr ? dlsym(handle, symbol) : nullptr;
    const char* error = dlerror();
    return {address, error != nullptr ? error : ""};
}

} // namespace pushback
