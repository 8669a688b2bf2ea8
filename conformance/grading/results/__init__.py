"""The folder of results, in which clusterspec and the teacher both write."""
