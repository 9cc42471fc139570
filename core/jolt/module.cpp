#include "core/jolt/convert.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/RegisterTypes.h>

namespace pushback {

const JoltModule* pushback_jolt_module() {
    if (!JPH::VerifyJoltVersionID()) return nullptr;
    // A game that links Pushback may have started the same Jolt.
    if (JPH::Factory::sInstance == nullptr) {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory();
        JPH::RegisterTypes();
    }
    static constexpr JoltModule module{make_jolt_shape, update_jolt_character};
    return &module;
}

} // namespace pushback
