"""What adapting gains and costs: python -m benchmarks.adaptation [TABLE...]"""
