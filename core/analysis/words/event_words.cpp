#include "core/analysis/words/event_words.hpp"

namespace pushback {

const char* machine_name(EventKind kind) {
    switch (kind) {
    case EventKind::crush:
        return "crush";
    case EventKind::trap_enter:
        return "trap_enter";
    case EventKind::trap_stay:
        return "trap_stay";
    case EventKind::trap_leave:
        return "trap_leave";
    case EventKind::zone:
        return "zone";
    case EventKind::sight:
        return "sight";
    case EventKind::sight_lost:
        return "sight_lost";
    case EventKind::hit:
        return "hit";
    case EventKind::push:
        return "push";
    case EventKind::sent_home:
        return "sent_home";
    case EventKind::respawn:
        return "respawn";
    }
    return "";
}

Phrase event_sentence(const Event& event) {
    const std::vector<std::string> names{event.subject, event.source, event.other};
    switch (event.kind) {
    case EventKind::crush:
        return {"{0} is crushed between {1} and {2}", names};
    case EventKind::trap_enter:
        return {"{0} enters {1}", names};
    case EventKind::trap_stay:
        return {"{0} stays in {1}", names};
    case EventKind::trap_leave:
        return {"{0} leaves {1}", names};
    case EventKind::zone:
        return event.source.empty() ? Phrase{"{0} is outside all zones", names}
                                    : Phrase{"{0} is now in zone {1}", names};
    case EventKind::sight:
        return {"{0} is seen by {1}", names};
    case EventKind::sight_lost:
        return {"{0} is no longer seen by {1}", names};
    case EventKind::hit:
        return event.other.empty() ? Phrase{"{0} is hit by {1}", names}
                                   : Phrase{"{0} is hit on {2} by {1}", names};
    case EventKind::push:
        return {"{0} is pushed by {1}", names};
    case EventKind::sent_home:
        return {"{0} is sent home by {1}", names};
    case EventKind::respawn:
        return event.source.empty() ? Phrase{"{0} falls out of the level, and respawns", names}
                                    : Phrase{"{0} falls into {1}, and respawns", names};
    }
    return {};
}

} // namespace pushback
