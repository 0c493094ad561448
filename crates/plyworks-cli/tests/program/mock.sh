# A UGI bot that plays the first legal move, after doing what its argument names.
while read -r command first rest; do
    case $command in
    ugi) [ "$1" = mute ] || echo ugiok ;;
    isready) echo readyok ;;
    position) moves=$rest ;;
    legal) move=$first ;;
    quit) exit ;;
    go)
        case $1 in
        crash) echo "last words" >&2 && exit 3 ;;
        hang) sleep 3600 & echo $! >>pids && echo $$ >>pids && wait ;;
        escape) setsid sleep 3600 & echo $! >>pids && sleep 0.1 ;;
        slow) sleep 0.5 ;;
        slow-once) [ -n "$moves" ] || sleep 0.3 ;;
        slow-twice) [ -z "$moves" ] && move=3 || sleep 30 ;;
        illegal) move=7 ;;
        resign) move=resign ;;
        flood) yes ;;
        memory) python3 -c 'import time; held = b"x" * (300 << 20); time.sleep(3600)' ;;
        chatter) printf '\377\033[2J\r\nreadyok\r\n\r\n' ;;
        script) . ./script ;;
        esac
        echo "go $first $rest" >>asked
        echo "bestmove $move"
        ;;
    esac
done
