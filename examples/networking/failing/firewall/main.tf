variable "vpc_id" {
  description = "The VPC to guard, or null for none."
  type        = string
  default     = null

  validation {
    condition     = var.vpc_id == null || startswith(var.vpc_id, "vpc-")
    error_message = "Must be a VPC id."
  }
}

resource "aws_security_group" "this" {
  count = var.vpc_id != null ? 1 : 0

  vpc_id = var.vpc_id
}
