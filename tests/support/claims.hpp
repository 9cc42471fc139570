// Holds what a sentence of Why? claims to what the oracle sees.
#pragma once

#include "tests/support/witness.hpp"

namespace pushback::test {

struct Claim {
    const char* fault;
    bool (*holds)(const Witness&);
    std::vector<const char*> words; ///< any of which make it
};

// These are claimed under every controller.
bool keeps_its_height(const Witness& w);
bool comes_down(const Witness& w);
bool changes_height_so(const Witness& w);

const std::vector<Claim>& character_claims();
const std::vector<Claim>& method_claims();
const std::vector<Claim>& observed_claims();

/// What is untrue in the sentence, or empty. A sentence that it cannot judge is a fault too.
std::string fault_in_reason(const Witness& witness);

} // namespace pushback::test
