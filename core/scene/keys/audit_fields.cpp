// The keys that tell the audit what a level is for.
#include "core/scene/keys/feature_fields.hpp"

namespace pushback {
namespace {

const Record& goal_record() {
    static const Record record = describe<Goal>("Goal", [](Fields& f, Goal& goal) {
        f.add("id", goal.id, "Name", "Unique in the scene").id();
        f.add("position", goal.position, "Position", "The centre of its ball").unit("m").world_point();
        f.add("radius", goal.radius, "Radius", "Half the width").unit("m").positive().slider(0.05, 3);
        f.add("reach", goal.reach, "Reachable", "On, the mover must be able to touch it. Off, it must not");
    });
    return record;
}

const Record& pit_record() {
    static const Record record = describe<Pit>("Pit", [](Fields& f, Pit& pit) {
        f.add("id", pit.id, "Name", "Unique in the scene").id();
        f.add("position", pit.position, "Position", "The centre of its box").unit("m").world_point();
        f.add("rotation", pit.rotation, "Rotation", "About Z, then X, then Y").unit("deg");
        f.add("size", pit.size, "Size", "Full lengths along its own axes").unit("m").positive().required();
    });
    return record;
}

const Record& accepted_record() {
    static const Record record = describe<Accepted>("Accepted finding", [](Fields& f, Accepted& it) {
        f.add("kind", it.kind, "Kind", "The kind of finding")
            .required()
            .one_of({"leak", "stuck", "crush", "penetration", "snag", "jitter", "iteration_limit",
                     "close_step", "close_slope", "close_gap", "unreachable", "reachable"});
        f.add("position", it.position, "Position", "Where it was found").unit("m").world_point().required();
        f.add("within", it.within, "Within", "How far from there it may be found")
            .unit("m")
            .positive()
            .slider(0.1, 10);
        f.add("note", it.note, "Note", "Why it is accepted");
    });
    return record;
}

} // namespace

void add_audit_fields(Fields& f, Scene& scene) {
    f.add("goals", scene.goals, goal_record(), "Goals", "What the audit must be able to reach, or must not")
        .count(0, 10000);
    f.add("pits", scene.pits, pit_record(), "Pits", "Places that are meant to be fallen into")
        .count(0, 10000);
    f.add("accepted", scene.accepted, accepted_record(), "Accepted findings",
          "What no longer fails the audit")
        .count(0, 10000);
}

} // namespace pushback
