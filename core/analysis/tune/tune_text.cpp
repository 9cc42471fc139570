// A tuning map as words, CSV and JSON.
#include "core/analysis/tune/tune.hpp"
#include "core/text/json_writer.hpp"
#include "core/text/strings.hpp"

#include <cmath>

namespace pushback {
namespace {

const char* tune_outcome(const TuneCell& cell) {
    return cell.invalid ? "invalid" : cell.holds() ? "holds" : "fails";
}

void write_tune_values(JsonWriter& json, const TuneMap& map, std::size_t cell) {
    json.key("values").begin_array();
    for (std::size_t axis = 0; axis < map.axes.size(); ++axis)
        json.value(map.value(cell, axis));
    json.end_array();
}

} // namespace

std::string tune_values_text(const TuneMap& map, std::size_t cell) {
    std::string text;
    for (std::size_t axis = 0; axis < map.axes.size(); ++axis)
        text += (axis > 0 ? ", " : "") + map.axes[axis].path + " = " + number_text(map.value(cell, axis));
    return text;
}

std::string tune_csv(const TuneMap& map) {
    std::string csv;
    for (const TuneMap::Axis& axis : map.axes)
        csv += csv_quoted(axis.path) + ',';
    csv += "outcome,failures,slack,suggested,scene,reason\n";
    for (std::size_t i = 0; i < map.cells.size(); ++i) {
        const TuneCell& cell = map.cells[i];
        for (std::size_t axis = 0; axis < map.axes.size(); ++axis)
            csv += number_text(map.value(i, axis)) + ',';
        csv += std::string(tune_outcome(cell)) + ',' + std::to_string(cell.failures) + ',';
        csv += (std::isfinite(cell.slack) ? number_text(cell.slack) : "") + (map.best == i ? ",1," : ",0,");
        csv += csv_quoted(cell.scene) + ',' + csv_quoted(cell.reason.text()) + '\n';
    }
    return csv;
}

std::string tune_json(const TuneMap& map) {
    JsonWriter json;
    json.begin_object().member("format", "pushback-tune").member("version", 1).key("fields").begin_array();
    for (const TuneMap::Axis& axis : map.axes)
        json.value(axis.path);
    json.end_array().member("expectations", map.expectations).key("suggested");
    if (map.best) {
        write_tune_values(json.begin_object(), map, *map.best);
        json.key("room").begin_array();
        for (std::size_t axis = 0; axis < map.axes.size(); ++axis) {
            const Range room = map.room(*map.best, axis);
            json.begin_array().value(room.low).value(room.high).end_array();
        }
        json.end_array().end_object();
    } else {
        json.null();
    }
    json.key("cells").begin_array();
    for (std::size_t i = 0; i < map.cells.size(); ++i) {
        const TuneCell& cell = map.cells[i];
        write_tune_values(json.begin_object(), map, i);
        json.member("outcome", tune_outcome(cell))
            .member("failures", cell.failures)
            .member("slack", cell.slack);
        if (!cell.holds()) json.member("scene", valid_utf8(cell.scene)).member("reason", cell.reason.text());
        json.end_object();
    }
    return json.end_array().end_object().text();
}

} // namespace pushback
