# Bash completion for banyan. It asks the program for its commands, options and choices.
# shellcheck shell=bash

# _banyan_commands PROGRAM GROUP: the words that may follow GROUP, which may be empty.
_banyan_commands() {
    "$1" --help 2>/dev/null | sed -n "s/^  ${2:+$2 }\([a-z][a-z-]*\) .*/\1/p" | uniq
}

# _banyan_offer CURRENT WORDS
_banyan_offer() {
    compopt +o default 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -W "$2" -- "$1")
}

_banyan() {
    local program=${1/#\~\//$HOME/} current=$2 previous=$3 command=() word words help value
    COMPREPLY=()
    if [[ $previous == = ]]; then # Bash splits --engine=rtl in three.
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    words="$(_banyan_commands "$program" "") help --help --version"
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ $word == help && ${#command[@]} == 0 ]] && continue
        [[ $word == [a-z]* && " ${words//$'\n'/ } " == *" $word "* ]] || break
        command+=("$word")
        words=$(_banyan_commands "$program" "${command[*]}")
    done
    if [[ $words ]]; then
        _banyan_offer "$current" "$words"
        return
    fi

    help=$("$program" "${command[@]}" --help 2>/dev/null | sed -n '/^Options:/,$p')
    if [[ $previous =~ ^--?[a-z][a-z-]*$ ]]; then
        value=$(sed -n -E "s/^  (-., )?$previous(, --[a-z-]+)? ([^ ]+).*/\3/p" <<<"$help")
    fi
    if [[ $value =~ ^[a-z|-]+$ ]]; then
        _banyan_offer "$current" "${value//|/ }"
    elif [[ $value == DIR ]]; then
        compopt +o default -o dirnames 2>/dev/null
    elif [[ $value && $value != *[.]* && $value != *FILE* ]]; then
        _banyan_offer "$current" ""
    elif [[ ! $value && $current == -* ]]; then
        _banyan_offer "$current" "$(sed -n -E 's/^  (-., )?(--[a-z-]+).*/\2/p' <<<"$help")"
    elif [[ ! $value && ${command[*]} == "kb show" ]]; then
        words=$("$program" kb list --json 2>/dev/null | sed -n 's/^    "name": "\([A-Za-z0-9_-]*\)".*/\1/p')
        _banyan_offer "$current" "$words"
    fi
}

complete -o default -F _banyan banyan
