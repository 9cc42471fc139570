// The program that a worker runs to read one glTF or FBX file. The editor leaves those readers out.
#include "core/scene/import/model.hpp"
#include "core/system/browser/page.hpp"

int main() {
    try {
        pushback::repeat_model_read(pushback::ask_page("request"));
    } catch (const std::exception& error) {
        // The page takes only the first word from the worker, so this counts only if no reply was sent.
        pushback::ask_page("refuse", error.what());
    }
}
