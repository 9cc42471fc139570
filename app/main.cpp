#include "app/cli/command_line.hpp"
#include "core/scene/import/model.hpp"
#include "core/system/program.hpp"

int main(int argc, char** argv) {
    return pushback::run_command_line(pushback::start_program(argc, argv, pushback::repeat_model_read));
}
