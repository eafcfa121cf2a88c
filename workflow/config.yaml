# What to run: the words after `phenowalk`, without --shard.
command: >-
  evaluate --scheme cv
  --method birw:alpha=0.6 --method birw:alpha=0.8 --method prince --method rwrh

# The dataset, which is downloaded before any job starts. Leave it out if your
# own files replace all of it.
data: example

shards: 4
output: result.tsv

# What each shard asks of the scheduler.
threads: 2
mem_mb: 4000
minutes: 60

# The program, if it is not on the PATH.
# phenowalk: /shared/bin/phenowalk
