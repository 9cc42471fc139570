#include "app/editor/flat_playback.hpp"

namespace pushback {

bool plays_flat(const Scene&) {
    return false;
}
int flat_step_count(const FlatTrace&) {
    return 0;
}
std::vector<StepRow> flat_step_rows(const Scene&, const Frame&, const FlatTrace&) {
    return {};
}
std::vector<TrackInfo> flat_tracks(const Scene&) {
    return {};
}
std::uint32_t flat_track_marks(const Scene&, const Frame&) {
    return 0;
}
std::vector<std::string> flat_players(const Scene&) {
    return {};
}
Phrase flat_live_help(const Scene&) {
    return {};
}
void flat_take_over(Scene&, std::size_t, int) {}
bool flat_record_input(Scene&, std::size_t, int, const PadState&) {
    return false;
}

} // namespace pushback
