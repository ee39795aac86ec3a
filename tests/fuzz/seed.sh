#!/bin/sh
# Fills each target's corpus with the repository's own examples.
set -e
cd "$(dirname "$0")"
mkdir -p corpus/rules corpus/script corpus/map corpus/position corpus/judge

for file in ../../rules/*.rules ../*/*.rules; do
    # Most of a file is its tests, and a short input is tried more often.
    sed -e '/^test /,$d' -e 's://.*::' "$file" > "corpus/rules/$(basename "$file")"
done
cp ../../rules/tron.rules corpus/rules/with_tests.rules

cp ../../rules/matches/*.match corpus/script
printf 'play connect_four\nset length = 3\nseed 7\nmap "x"\n' > corpus/script/setup
printf 'play battle\ngiven first.hp = 25\nfirst: Guard\nsecond: -\nexpect unfinished\n' > corpus/script/given
printf '=WindScar.range=[".#.", "###", ".#."]' > corpus/script/setting
printf '=block=max(2 * 7, count(board))' > corpus/script/number
printf '!Step((1, 0), left)' > corpus/script/action

tail -n +3 ../data/tron/sample.txt > corpus/map/sample
printf '6 4\n######\n#1   #\n#   2#\n######\n' > corpus/map/sized
printf 'r-g\r\n' > corpus/map/row

cp ../data/tron/*.txt corpus/position
printf 'g 0 0 0 2\nr-g\n' > corpus/position/row

cp ../data/battle/sample*.in corpus/judge
head -c 2000 ../data/battle/generated_overspending.in > corpus/judge/overspending
