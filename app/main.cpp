#include "app/cli/command_line.hpp"

int main(int argc, char** argv) {
    return pushback::run_command_line(argc, argv);
}
