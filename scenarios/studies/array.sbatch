#!/bin/sh
# One sweep as a Slurm job array: sbatch array.sbatch STUDY DIR [OPTION...]
# The last shard to end writes the tables. To resume, submit the same again.
#SBATCH --job-name=throng-sweep
#SBATCH --array=0-15
#SBATCH --cpus-per-task=4
#SBATCH --time=01:00:00
#SBATCH --requeue
set -eu

study=$1 folder=$2
shift 2
export OMP_NUM_THREADS="${SLURM_CPUS_PER_TASK:-1}"
exec "${THRONG:-build/throng}" sweep "$study" --out "$folder" \
    --shard "$((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN))/$SLURM_ARRAY_TASK_COUNT" "$@"
