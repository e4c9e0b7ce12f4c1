from threadpoolctl import threadpool_limits

# The matrices are small and the tests run side by side: extra threads would only spin.
threadpool_limits(1)
