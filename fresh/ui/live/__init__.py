"""The live camera of the Check food and Scale pages."""
