"""Files that arcaded keeps."""
