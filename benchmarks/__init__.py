"""Times the product beside its peers. Run: python -m benchmarks [SECTION ...]"""
