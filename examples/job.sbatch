#!/bin/bash
# sbatch job.sbatch CASE [FLAGS FOR SIMULATE]
# If the job ends before the run does, submit it again: it goes on from its checkpoint.
#SBATCH --job-name=stoneley
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=2
#SBATCH --cpus-per-task=16
#SBATCH --mem=0
#SBATCH --time=4:00:00
#SBATCH --requeue
set -euo pipefail

# Load your site's Open MPI or MPICH here, as with: module load openmpi

# Seconds for the ranks to save a checkpoint at the time limit. Open MPI's default is 1.
export OMPI_MCA_odls_base_sigkill_timeout=10

# Unbound, or mpirun would pin all the threads of a rank to one core.
mpirun -np "$SLURM_NTASKS" --bind-to none \
  stoneley simulate "$@" --out "${1%.toml}-out" \
  --threads "$SLURM_CPUS_PER_TASK" --resume
