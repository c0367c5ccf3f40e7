"""The live camera of the Check and Scale pages."""
