// The solver's steps in words and numbers. These only read the trace.
#pragma once

#include "core/analysis/words/event_words.hpp"
#include "pushback/phrase.hpp"

#include <utility>

namespace pushback {

/// Names for JSON and text records, spelt as the enumerators are. They never change.
const char* machine_name(StepKind kind);
const char* machine_name(TrialKind kind);
const char* machine_name(Pass pass);
const char* machine_name(Ground ground);

/// "XZ", "Y", "3D", or "Pre" for what comes before the mover's own move.
const char* pass_label(Pass pass);
/// The pass and the iteration: "XZ 2", or "(XZ 2)" for a step that was taken back.
std::string step_heading(const Step& step);
/// The same in words, "XZ, round 2", since a bare number before a sentence reads as a count.
Phrase step_title(const Step& step);
/// "wall-a", "level/Door" for a named part of a mesh, or else "level#412" for its triangle; empty for none.
std::string part_name(const Scene& scene, const Part& part);
/// As part_name(), but with no triangle's number.
std::string surface_name(const Scene& scene, const Part& part);

std::string two_decimals(double number);
/// Metres to three decimals, or to as many as six where three would show nothing.
std::string metres_text(double metres);
/// "(0.050, 0.910, 0.000)"
std::string vector_text(const Vec3& vector);
/// A measure and its limit, with enough decimals to tell them apart.
std::pair<std::string, std::string> contrast_text(double measure, double limit, int decimals);
/// A sentence's values for a step that weighs a length: the `name` of what it met, its measure and its limit.
std::vector<std::string> length_values(const std::string& name, const Step& step);
/// The same for one that weighs an angle.
std::vector<std::string> angle_values(const std::string& name, const Step& step);

/// Nothing was in the way.
bool is_free_move(const Step& step);
/// A copy of the mover was sent to measure a step.
bool is_step_probe(const Trial& trial);
/// The solver declined to do something.
bool is_refusal(StepKind kind);
/// A crush, a wedge or the iteration limit.
bool is_fault(StepKind kind);

/// A few words for a picture: "wall-a 0.146 m".
Phrase step_label(const Scene& scene, const Step& step);
/// "wall-a pushes 0.146 m"
Phrase step_sentence(const Scene& scene, const Step& step);
/// "tries 0.310 m up: clear". Empty for a feeler, which only the JSON lists.
Phrase trial_sentence(const Scene& scene, const Trial& trial);
/// The trials and sums that the solver wrote down for a step, as lines that can be checked by hand.
std::vector<Phrase> step_working(const Scene& scene, const Trace& trace, std::size_t index);

/// "on firm ground"
Phrase ground_words(Ground ground);

} // namespace pushback
