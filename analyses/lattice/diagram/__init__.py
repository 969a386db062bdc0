"""Line diagrams of concepts."""
