from hypothesis import HealthCheck, settings

# The first example of a test may compile a kernel, so nothing is timed.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("fuzz", settings.get_profile("seeded"), max_examples=5000)
settings.load_profile("seeded")
