variable "a" {
  default   = 1
  sensitive = true
  validation {
    condition     = var.a == 2
    error_message = "x ${var.a}"
  }
}
