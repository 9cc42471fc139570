// The hazard world's answers in words, and its names in JSON.
#pragma once

#include "pushback/phrase.hpp"
#include "pushback/simulation.hpp"

namespace pushback {

/// Spelt as in scenes and JSON. They never change.
const char* machine_name(Role role);

const char* machine_name(Presence presence);
const char* machine_name(SightVerdict verdict);
const char* machine_name(ObjectAction action);

/// The id of a group's nth zone; empty if it has none.
std::string zone_id(const Scene& scene, int group, int number);

/// "0x010202"
std::string address_text(Address address);
/// "group 1 (depot), inside zone 2 (hall)"
Phrase address_words(const Scene& scene, Address address);
/// "hero is behind crate"
Phrase sight_words(const Scene& scene, const SightTest& look);

} // namespace pushback
