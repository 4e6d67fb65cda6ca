# shellcheck shell=bash
# Completion for throng. It asks the command for its options and names.

# The names under those headings of "throng list" that match a pattern.
_throng_names() {
    "$1" list | awk -v heading="^($2) " '/^[^ ]/ { on = $0 ~ heading } on && /^  [^ ]/ { print $1 }'
}

_throng() {
    local throng=${1/#\~/$HOME} word=$2 option=$3 command=${COMP_WORDS[1]} help words=
    # Bash breaks --option=value into three words.
    [ "$option" = = ] && option=${COMP_WORDS[COMP_CWORD - 2]}
    [ "$word" = = ] && word=
    COMPREPLY=()

    if [ "$COMP_CWORD" = 1 ]; then
        words=$("$throng" --help | awk '/^  [^ ]/ { print $1 }')
    elif ! help=$("$throng" "$command" --help 2>/dev/null); then
        return
    elif [[ $word == -* ]]; then
        words=$(sed -nE 's/^ {2,6}(-., )?(--[a-z-]+).*/\2/p; s/.*\[(--benchmark_[a-z_]+).*/\1/p' <<<"$help")
    elif [[ $option == --algorithm || $option == --algorithms ]]; then
        local before=${word%"${word##*,}"}
        mapfile -t COMPREPLY < <(compgen -P "$before" -W "$(_throng_names "$throng" Algorithms)" -- "${word##*,}")
        return
    elif [[ $option == --backend ]]; then
        words=$(sed -nE 's/,| or / /g; s/^ *--backend=NAME//p' <<<"$help")
    elif [[ $option != --* || $help != *" $option="* ]]; then
        case $command in
        run | compare | bench) words=$(_throng_names "$throng" Scenarios) ;;
        plan) words=$(_throng_names "$throng" Planning) ;;
        sweep) words=$(_throng_names "$throng" 'Studies|Scenarios|Planning') ;;
        esac
        mapfile -t COMPREPLY < <(compgen -f -- "$word")
    fi
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -o filenames -F _throng throng
