// The hazard world's answers in words, and its names in JSON.
#pragma once

#include "pushback/phrase.hpp"
#include "pushback/simulation.hpp"

namespace pushback {

/// Spelt as in scenes and JSON. They never change.
const char* machine_name(Role role);
const char* machine_name(ShapeKind kind);
const char* machine_name(Presence presence);
const char* machine_name(SightVerdict verdict);
const char* machine_name(ObjectAction action);

/// The attributes of what a query found, as the scene names them.
std::vector<std::string> surface_attributes(const Scene& scene, const SurfacePoint& found);
/// The id of a group's nth zone; empty if it has none.
std::string zone_id(const Scene& scene, int group, int number);

/// "0x010202"
std::string address_text(Address address);
/// "group 1 (depot), inside zone 2 (hall)"
Phrase address_words(const Scene& scene, Address address);
/// "hero is behind crate"
Phrase sight_words(const Scene& scene, const SightTest& look);
/// The whole answer, a line for each part.
std::vector<Phrase> probe_words(const Scene& scene, const Probe& probe, const ProbeAnswer& answer);

} // namespace pushback
