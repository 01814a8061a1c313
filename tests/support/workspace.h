// A scratch folder in which a test writes files and runs programs, as a user would.
#pragma once
#include <string>
#include <vector>

namespace bh_test
{

std::string SourcePath(const std::string &relative);
std::string BuildPath(const std::string &relative);

// A path under the public data beside the checkout, or "" where that is absent.
std::string SharedPath(const std::string &relative);

struct Outcome {
    int status; // 128 + the signal, if one ended the program.
    std::string out, err;
};

class Workspace
{
public:
    Workspace();
    ~Workspace();
    Workspace(const Workspace &) = delete;
    Workspace &operator=(const Workspace &) = delete;

    std::string Path(const std::string &name) const;
    bool Has(const std::string &name) const;
    std::string Read(const std::string &name) const;
    // Returns the file's path.
    std::string Write(const std::string &name, const std::string &content) const;

    // These run in the folder, with no shell.
    Outcome Run(const std::vector<std::string> &command) const;
    Outcome Banyan(std::vector<std::string> arguments) const;
    Outcome Python(std::vector<std::string> arguments) const;

private:
    std::string folder_;
};

} // namespace bh_test
