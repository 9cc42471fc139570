// All that the editor knows, with no window. Commands and panels act on this.
#pragma once

#include "app/diagram/model/overlays.hpp"
#include "app/diagram/scene/object_solids.hpp"
#include "app/editor/commands/registry.hpp"
#include "app/editor/document/disk_stamps.hpp"
#include "app/editor/document/document.hpp"
#include "app/editor/document/importing.hpp"
#include "app/editor/document/scene_pool.hpp"
#include "app/editor/playback/playback.hpp"
#include "app/editor/preferences.hpp"
#include "app/editor/tools/tool_state.hpp"

#include <map>
#include <set>
#include <utility>

namespace pushback {

/// Texts in these three are already translated.
struct Notice {
    enum class Tone : std::uint8_t { info, warning, error };
    std::string text;
    Tone tone = Tone::info;
    double age = 0; ///< seconds. An error stays until it is dismissed
};

struct FileRequest {
    enum class Mode : std::uint8_t { open, save, folder };
    std::string title;
    Mode mode = Mode::open;
    std::vector<std::string> extensions; ///< as in ".json"; saving adds the first to a name with none
    std::string name;                    ///< to suggest
    /// If it throws, the message is shown and the browser stays open.
    std::function<void(Editor&, const std::filesystem::path&)> chosen;
    std::filesystem::path folder = {}; ///< to show; empty for the usual one
};

struct Question {
    struct Answer {
        std::string label; ///< English
        std::function<void(Editor&)> run;
    };
    std::string title;
    std::string text;
    std::vector<Answer> answers; ///< Enter takes the first, and Esc the last
};

struct Cameras {
    Camera perspective, top, side, two_d;
    bool top_follows = true; ///< it frames the step shown, until the user moves it
    bool side_follows = true;
    View maximised = View::all; ///< the one view shown, or all

    /// View::automatic and View::all give the perspective camera.
    Camera& of(View view);
    bool follows(View view) const {
        return (view == View::top && top_follows) || (view == View::side && side_follows);
    }
};

/// The part of a mesh that was clicked.
struct PickedPart {
    std::string object; ///< an id
    std::string name;
};

/// What checked edits remember.
struct EditChecks {
    std::uint64_t unchecked_revision = 0;
    std::string last_refusal;
};

class Editor {
public:
    /// It has the commands that every editor has. Application adds the features.
    Editor();
    ~Editor();
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;

    Document document;
    Playback playback; ///< given the document's scene by update() and edit()
    Registry registry;
    Preferences preferences;
    Cameras cameras;
    std::map<View, Camera>
        framed_cameras; ///< as they were last framed, to tell whether the user has moved them
    Tools tools;
    BuildSizes build_sizes;
    mutable GizmoPlace gizmo_place;  ///< a cache
    mutable BackdropMemory backdrop; ///< another
    ScenePool scene_pool;
    EditChecks edit_checks;
    DiskStamps disk;
    PickedPart picked_part; ///< select() forgets it
    Importer importer;
    Overlays overlays;
    double magnify = 0; ///< on a step's arrows; 0 lets each view choose

    /// The keys that are down, by their place on a US keyboard: "W", "Space", "Left", "Shift".
    /// Empty while text is typed.
    std::set<std::string> keys;
    bool full_screen = false;
    bool quitting = false;

    const Scene& scene() const { return document.scene(); }
    const Space& space() const { return space_of(scene()); }
    const Palette& palette() const;
    /// Applies `change` to a copy, and hands that to Document::replace. If it throws, or leaves a scene that
    /// could not be loaded again, nothing changes and a notice says why. True if the scene changed.
    bool edit(const std::string& label, const Document::Change& change, const std::string& merge = {});
    /// Shows another scene, with no question asked, and frames it. Open questions were about the old one, and
    /// go.
    void set_scene(Scene scene, const KnownFile& file = {}, bool unsaved = false);
    /// Runs `then` at once, or after asking what to do with unsaved edits.
    void confirm_discard(const std::function<void(Editor&)>& then);

    /// In the order picked. It follows its items through edits and undo.
    const std::vector<ItemRef>& selection() const { return selection_; }
    void select(std::vector<ItemRef> items);
    bool selected(const ItemRef& item) const;
    /// Grows whenever the selection or the scene changes, so that what is worked out from them can be kept.
    std::uint64_t selection_revision() const { return selection_revision_; }
    /// Moves the main camera to show a region.
    void frame(const Aabb& region);

    /// Runs a command by its id, if it is enabled.
    bool run(std::string_view id);
    /// Runs the action, and turns an exception into an error notice. False if there was one.
    bool attempt(const std::function<void()>& action);
    void notify(std::string text, Notice::Tone tone = Notice::Tone::info);
    void ask_file(FileRequest request) { file_request = std::move(request); }
    void ask(Question question) { questions.push_back(std::move(question)); }
    /// Opens a panel, or brings its tab to the front.
    void show_panel(const std::string& id);
    void hide_panel(const std::string& id) { open_panels.erase(id); }
    bool panel_open(const std::string& id) const { return open_panels.contains(id); }

    /// Advances the playback and the features. The window calls it before each drawn frame.
    void update(double seconds);
    /// Brings the selection and the playback up to date, after a change made straight to the document.
    void follow_scene();
    /// Builds the diagram again and draws another frame. Call it every frame to animate.
    void redraw() { ++redraws_; }
    std::uint64_t redraws() const { return redraws_; }
    /// Makes a sleeping editor update and draw a frame. A copy may be called from any thread.
    std::function<void()> wake = [] {};

    // What the window shows on the editor's behalf.
    std::vector<Notice> notices;
    std::optional<FileRequest> file_request;
    std::vector<Question> questions;
    std::set<std::string> open_panels;
    /// A panel's id, or "search", "rename" or "context menu". The part of the window that acts on it clears
    /// it.
    std::string raised_panel;
    std::function<std::string()> clipboard;
    std::function<void(const std::string&)> set_clipboard;

private:
    std::vector<ItemRef> selection_;
    std::vector<ItemRef> sorted_selection_;
    std::vector<std::string> selected_ids_;
    std::uint64_t followed_revision_ = 0;
    std::uint64_t followed_layout_ = 0;
    std::weak_ptr<const Scene> followed_scene_;
    std::uint64_t selection_revision_ = 0;
    std::uint64_t redraws_ = 0;
};

inline bool has_movers(const Editor& editor) {
    return !editor.scene().movers.empty();
}

inline bool has_actors(const Editor& editor) {
    return !editor.space().actors(editor.scene()).empty();
}

inline bool is_3d(const Editor& editor) {
    return editor.space().traits().solid;
}

/// What the views show now, without the gizmos.
Diagram editor_diagram(const Editor& editor);

} // namespace pushback
