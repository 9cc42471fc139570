#include "app/window/browser/page_editor.hpp"

int main() {
    pushback::run_editor_in_page();
}
