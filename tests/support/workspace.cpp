#include "tests/support/workspace.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace fs = std::filesystem;

namespace bh_test
{

std::string SourcePath(const std::string &relative)
{
    return BH_SOURCE_DIR "/" + relative;
}

std::string BuildPath(const std::string &relative)
{
    return BH_BINARY_DIR "/" + relative;
}

std::string SharedPath(const std::string &relative)
{
    const std::string path = SourcePath("../shared/" + relative);
    return fs::exists(path) ? path : "";
}

Workspace::Workspace() : folder_(fs::temp_directory_path() / "banyan-test-XXXXXX")
{
    if (!mkdtemp(folder_.data()))
        throw std::runtime_error("cannot create " + folder_);
}

Workspace::~Workspace()
{
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

std::string Workspace::Path(const std::string &name) const
{
    return fs::path(folder_) / name;
}

bool Workspace::Has(const std::string &name) const
{
    return fs::exists(Path(name));
}

std::string Workspace::Read(const std::string &name) const
{
    std::ifstream file(Path(name), std::ios::binary);
    if (!file)
        throw std::runtime_error("cannot read " + Path(name));
    std::ostringstream content;
    content << file.rdbuf();
    return content.str();
}

std::string Workspace::Write(const std::string &name, const std::string &content) const
{
    fs::create_directories(fs::path(Path(name)).parent_path());
    std::ofstream(Path(name), std::ios::binary) << content;
    return Path(name);
}

Outcome Workspace::Run(const std::vector<std::string> &command) const
{
    std::vector<char *> argv;
    argv.reserve(command.size() + 1);
    for (const std::string &word : command)
        argv.push_back(const_cast<char *>(word.c_str()));
    argv.push_back(nullptr);

    const pid_t child = fork();
    if (child == 0) {
        if (chdir(folder_.c_str()) == 0 && dup2(open("/dev/null", O_RDONLY), 0) == 0 &&
            dup2(creat(".stdout", 0600), 1) == 1 && dup2(creat(".stderr", 0600), 2) == 2)
            execvp(argv[0], argv.data());
        _exit(127);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child)
        throw std::runtime_error("cannot run " + command[0]);
    Outcome outcome = {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                       Read(".stdout"), Read(".stderr")};
    fs::remove(Path(".stdout"));
    fs::remove(Path(".stderr"));
    return outcome;
}

Outcome Workspace::Banyan(std::vector<std::string> arguments) const
{
    arguments.insert(arguments.begin(), BuildPath("bin/banyan"));
    return Run(arguments);
}

Outcome Workspace::Python(std::vector<std::string> arguments) const
{
    arguments.insert(arguments.begin(), {BH_PYTHON, "-B"});
    return Run(arguments);
}

} // namespace bh_test
